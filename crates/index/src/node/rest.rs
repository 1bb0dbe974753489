//! Bitcoin Core's REST interface. No message repeats the node's address, which may hold a password.

use crate::block::{MAX_BYTES, Spent};
use crate::hex::{Hex, Id};
use crate::network::Named;
use crate::{Block, Error, Network};
use serde::{Deserialize, de::IgnoredAny};
use std::io::{BufReader, Read};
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

/// What a node says of its chain.
#[derive(Deserialize)]
pub struct ChainInfo {
    pub chain: Named,
    pub blocks: u32,
    #[serde(default)]
    headers: u32,
    #[serde(default)]
    initialblockdownload: bool,
}

impl ChainInfo {
    pub fn is_syncing(&self) -> bool {
        self.initialblockdownload || self.headers > self.blocks
    }
}

/// A refusal with status 404, in words. What it means depends on the request.
struct NotFound(String);

impl From<NotFound> for Error {
    fn from(NotFound(refusal): NotFound) -> Self {
        Error::Node(refusal)
    }
}

/// Why a request gave nothing.
enum Failure {
    Refused(u16, String),
    /// The node may answer when asked again.
    Away(String),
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

    /// Sets how often a request is sent again after a time-out, a broken connection, an empty or cut reply, or a
    /// status from 500 up. The default is 5.
    #[must_use]
    pub fn with_retries(self, retries: u32) -> Self {
        Node { retries, ..self }
    }

    /// Asks for the node's network and the height of its tip.
    pub fn chain(&self) -> Result<(Network, u32), Error> {
        self.info().map(|info| (info.chain.0, info.blocks))
    }

    pub(super) fn info(&self) -> Result<ChainInfo, Error> {
        serde_json::from_slice(&self.get("chaininfo.json", whole_json)??)
            .map_err(|error| Error::Node(format!("the node's chaininfo cannot be read: {error}")))
    }

    pub(super) fn hash(&self, height: u32) -> Result<Id, Error> {
        let read = |reply: &mut dyn Read| {
            let hash = base16ct::mixed::decode_vec(body(reply)?.trim_ascii()).ok();
            hash.and_then(|hash| hash.try_into().ok()).map(Hex).ok_or("the reply is not a whole hash".into())
        };
        // The height was in the chain a moment ago.
        let shrunk = |NotFound(refusal)| Error::Unsettled(format!("the chain has shrunk: {refusal}"));
        self.get(&format!("blockhashbyheight/{height}.hex"), read)?.map_err(shrunk)
    }

    /// Whether the node has this block, in its chain or not.
    pub(super) fn has_block(&self, hash: Id) -> Result<bool, Error> {
        Ok(self.get(&format!("block/{hash}.bin"), whole_block)?.is_ok())
    }

    pub(super) fn block(&self, height: u32) -> Result<Block, Error> {
        let hash = self.hash(height)?;
        let spent = match self.get(&format!("spenttxouts/{hash}.bin"), Spent::read_binary) {
            Err(Error::Node(_)) => None,
            outcome => outcome?.ok(),
        };
        let reply = match spent {
            Some(_) => self.get(&format!("block/{hash}.bin"), whole_block)?,
            // A node from before that endpoint still has the spent outputs in its JSON.
            None => self.get(&format!("block/{hash}.json"), whole_json)?,
        };
        if reply.is_err() && self.hash(height)? != hash {
            return Err(Error::Unsettled(format!("the node's block {height} has just been replaced")));
        }
        let bad = |cause: String| Error::Node(format!("the node's block {height}: {cause}"));
        let is_ours = |block: &Block| (block.record.hash, block.height()) == (hash, height);
        Some(Block::from_node(height, &reply?, spent).map_err(bad)?)
            .filter(is_ours)
            .ok_or_else(|| bad("it is not the block that was asked for".into()))
    }

    /// An error from `read` means that the reply did not come whole, so it is asked for again.
    fn get<T>(
        &self,
        path: &str,
        read: impl Fn(&mut dyn Read) -> Result<T, String>,
    ) -> Result<Result<T, NotFound>, Error> {
        let mut attempt = 0;
        loop {
            let cause = match self.send(path, &read) {
                Ok(value) => return Ok(Ok(value)),
                Err(Failure::Refused(status, cause)) => {
                    let refusal = format!("the node refuses /rest/{path} with {cause}");
                    return if status == 404 {
                        Ok(Err(NotFound(refusal)))
                    } else {
                        Err(Error::Node(refusal))
                    };
                }
                Err(Failure::Away(cause)) => cause,
            };
            if attempt == self.retries {
                return Err(Error::Unreachable(format!("/rest/{path}, after {attempt} retries: {cause}")));
            }
            thread::sleep(FIRST_WAIT * (1 << attempt.min(6)));
            attempt += 1;
        }
    }

    fn send<T>(&self, path: &str, read: impl Fn(&mut dyn Read) -> Result<T, String>) -> Result<T, Failure> {
        let request = self.agent.get(format!("{}/rest/{path}", self.base));
        let request = request.config().timeout_global(Some(self.timeout)).build();
        let mut response = request.call().map_err(|error| Failure::Away(error.to_string()))?;
        let status = response.status().as_u16();
        let mut reply = BufReader::new(response.body_mut().with_config().limit(MAX_BYTES).reader());
        if status == 200 {
            return read(&mut reply).map_err(Failure::Away);
        }
        let text = body(&mut reply.take(200)).unwrap_or_default();
        let text = String::from_utf8_lossy(text.trim_ascii()).replace(char::is_control, " ");
        // Core sends no text for a path that it does not serve, or to a client that it does not allow.
        let cause = match (status, &*text) {
            (403, "") => "status 403: does its -rpcallowip include this machine?".into(),
            (404, "") => "status 404: does it run with -rest?".into(),
            (_, "") => format!("status {status}"),
            _ => format!("status {status}: {text}"),
        };
        Err(if matches!(status, 408 | 429 | 500..) {
            Failure::Away(cause)
        } else {
            Failure::Refused(status, cause)
        })
    }
}

fn body(reply: &mut dyn Read) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    match reply.read_to_end(&mut bytes).map_err(|error| error.to_string())? {
        0 => Err("the reply is empty".into()),
        _ => Ok(bytes),
    }
}

fn whole_json(reply: &mut dyn Read) -> Result<Vec<u8>, String> {
    let bytes = body(reply)?;
    serde_json::from_slice::<IgnoredAny>(&bytes)
        .map_err(|error| format!("the reply is not whole JSON: {error}"))?;
    Ok(bytes)
}

fn whole_block(reply: &mut dyn Read) -> Result<Vec<u8>, String> {
    let bytes = body(reply)?;
    fastk1_tx::Block::from_bytes(&bytes)
        .map_err(|error| format!("the reply is not a whole block: {error}"))?;
    Ok(bytes)
}
