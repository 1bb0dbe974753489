//! Bitcoin Core's REST interface. No message repeats the node's address, which may hold a password.

use crate::block::MAX_BYTES;
use crate::hex::{Hex, Id};
use crate::network::Named;
use crate::{Block, Error, Network};
use serde::Deserialize;
use std::thread;
use std::time::Duration;
use ureq::http::Uri;

/// The wait before the first retry. It doubles, up to 64 times this.
const FIRST_WAIT: Duration = Duration::from_millis(250);

/// A Bitcoin Core node that runs with `-rest`. It is asked over plain HTTP, with no proxy and no redirect.
pub struct Node {
    base: String,
    agent: ureq::Agent,
    timeout: Duration,
    retries: u32,
}

impl Node {
    /// The node at `http://HOST:PORT`. Nothing is sent yet.
    pub fn new(address: &str) -> Result<Self, Error> {
        let address = address.trim().trim_end_matches('/');
        let base = address.strip_suffix("/rest").unwrap_or(address).to_owned();
        if !base.parse::<Uri>().is_ok_and(|uri| uri.scheme_str() == Some("http") && uri.query().is_none()) {
            return Err(Error::Node("a node's address is http://HOST:PORT, without TLS".into()));
        }
        let config = ureq::Agent::config_builder().proxy(None).max_redirects(0).http_status_as_error(false);
        Ok(Node { base, agent: config.build().into(), timeout: Duration::from_secs(30), retries: 5 })
    }

    /// Limits each request, from connecting to its last byte. The default is 30 seconds.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        // The clock cannot add a much longer time.
        Node { timeout: timeout.min(Duration::from_secs(u32::MAX.into())), ..self }
    }

    /// Sets how often a request is sent again after a time-out, a broken connection or a status from 500 up. The
    /// default is 5.
    #[must_use]
    pub fn with_retries(self, retries: u32) -> Self {
        Node { retries, ..self }
    }

    /// Asks for the node's network and the height of its tip.
    pub fn chain(&self) -> Result<(Network, u32), Error> {
        #[derive(Deserialize)]
        struct Info {
            chain: Named,
            blocks: u32,
        }
        let info: Info = serde_json::from_slice(&self.get("chaininfo.json")?)
            .map_err(|error| Error::Node(format!("the node's chaininfo cannot be read: {error}")))?;
        Ok((info.chain.0, info.blocks))
    }

    pub(super) fn hash(&self, height: u32) -> Result<Id, Error> {
        let reply = self.get(&format!("blockhashbyheight/{height}.hex"))?;
        let hash = base16ct::mixed::decode_vec(reply.trim_ascii()).ok().and_then(|hash| hash.try_into().ok());
        hash.map(Hex).ok_or_else(|| Error::Node(format!("the node's hash for height {height} is not a hash")))
    }

    pub(super) fn block(&self, height: u32) -> Result<Block, Error> {
        let hash = self.hash(height)?;
        let block = match self.get(&format!("spenttxouts/{hash}.bin")) {
            Ok(spent) => Block::from_node(height, &self.get(&format!("block/{hash}.bin"))?, Some(&spent)),
            // A node from before that endpoint still has the spent outputs in its JSON.
            Err(Error::Node(_)) => Block::from_node(height, &self.get(&format!("block/{hash}.json"))?, None),
            Err(error) => return Err(error),
        };
        let bad = |cause: String| Error::Node(format!("the node's block {height}: {cause}"));
        let is_ours = |block: &Block| (block.record.hash, block.height()) == (hash, height);
        Some(block.map_err(bad)?)
            .filter(is_ours)
            .ok_or_else(|| bad("it is not the block that was asked for".into()))
    }

    fn get(&self, path: &str) -> Result<Vec<u8>, Error> {
        let mut attempt = 0;
        loop {
            let cause = match self.send(path) {
                Ok((200, body)) => return Ok(body),
                Ok((status @ (408 | 429 | 500..), _)) => format!("status {status}"),
                Ok((status, body)) => {
                    let text = body.trim_ascii().iter().take(200).filter(|byte| matches!(byte, b' '..=b'~'));
                    let text = String::from_iter(text.map(|&byte| char::from(byte)));
                    let hint = if text.is_empty() { "does it run with -rest?" } else { &text };
                    return Err(Error::Node(format!(
                        "the node refuses /rest/{path} with status {status}: {hint}"
                    )));
                }
                Err(error) => error.to_string(),
            };
            if attempt == self.retries {
                return Err(Error::Unreachable(format!("/rest/{path}, after {attempt} retries: {cause}")));
            }
            thread::sleep(FIRST_WAIT * (1 << attempt.min(6)));
            attempt += 1;
        }
    }

    fn send(&self, path: &str) -> Result<(u16, Vec<u8>), ureq::Error> {
        let request = self.agent.get(format!("{}/rest/{path}", self.base));
        let mut response = request.config().timeout_global(Some(self.timeout)).build().call()?;
        Ok((response.status().as_u16(), response.body_mut().with_config().limit(MAX_BYTES).read_to_vec()?))
    }
}
