//! The file from which a scan resumes. It holds no key and no tweak, but does show which outputs are the wallet's.

use super::Scan;
use super::found::Facts;
use crate::Error;
use crate::disk::{self, Access};
use crate::hex::{Hex, Id};
use crate::network::Named;
use fastk1_bip352::Network;
use fastk1_hash::{Sha256, sha256};
use serde::{Deserialize, Serialize};
use std::path::Path;

const VERSION: u32 = 2;

/// The most bytes of a state, beyond twice those of its lines. No payment takes twice as much here as there.
const LIMIT: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
pub struct State {
    version: u32,
    /// The SHA-256 of the two public keys, and that of the labels.
    keys: Id,
    labels: Id,
    from_height: u32,
    json: bool,
    /// `None` until an index that records its network is known to be of the payments' chain.
    pub network: Option<Named>,
    /// The last height that an index has had, and has not been seen to lose to a reorganisation.
    pub top: Option<u32>,
    /// What the lines' file held when this was saved. Version 1 has `None` for a stream.
    pub out: Option<Written>,
    /// The furthest first. The others spare a scan most of the index after a reorganisation.
    pub marks: Vec<Mark>,
    pub payments: Vec<Known>,
    /// The SHA-256 of all the rest, as compact JSON. Version 1 has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    checksum: Option<Id>,
}

/// Every row below the position `next` has been scanned, in an index that had this digest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Mark {
    pub next: u64,
    pub digest: Id,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Written {
    pub length: u64,
    pub sha256: Id,
}

/// A payment whose line has been written.
#[derive(Serialize, Deserialize)]
pub struct Known {
    #[serde(flatten)]
    pub facts: Facts,
    /// `None` while it waits to be found again.
    pub position: Option<u64>,
    /// The hash of its block, if an index has told it.
    pub block: Option<Id>,
}

impl State {
    /// The saved state, if there is one and it belongs to this scan.
    pub fn load(path: &Path, scan: &Scan<'_>, out: &Path) -> Result<Option<Self>, Error> {
        let limit = LIMIT.saturating_add(out.metadata().map_or(0, |about| about.len().saturating_mul(2)));
        let what = "the scan state";
        let Some(json) = disk::read_if_there(path, what, limit)? else { return Ok(None) };
        let mut saved: Self =
            disk::parse_versioned(&json, what, VERSION).map_err(|cause| Error::file(path, cause))?;
        if saved.checksum.take() != saved.is_checked().then(|| saved.digest()) {
            return Err(Self::damaged(path, "it fails its checksum"));
        }
        let new = Self::new(scan);
        let differences = [
            (saved.keys != new.keys, "other keys"),
            (saved.labels != new.labels, "other labels"),
            (saved.from_height != new.from_height, "another first height"),
            (saved.json != new.json, "another format of lines"),
        ];
        match differences.into_iter().find(|difference| difference.0) {
            Some((_, what)) => {
                Err(Error::file(path, format!("the state is of a scan with {what}; start a new one")))
            }
            None => Ok(Some(saved)),
        }
    }

    pub fn new(scan: &Scan<'_>) -> Self {
        let address = scan.scanner.address(Network::Mainnet);
        let labels = scan.scanner.labels().iter().fold(Sha256::new(), |hash, m| hash.chain(&m.to_be_bytes()));
        State {
            version: VERSION,
            keys: Hex(sha256([address.scan_key().to_bytes(), address.spend_key().to_bytes()].as_flattened())),
            labels: Hex(labels.finalize()),
            from_height: scan.from_height.unwrap_or(0),
            json: scan.json,
            network: None,
            top: None,
            out: None,
            marks: Vec::new(),
            payments: Vec::new(),
            checksum: None,
        }
    }

    /// Whether it has a checksum, which version 1 lacks.
    pub fn is_checked(&self) -> bool {
        self.version > 1
    }

    pub fn damaged(path: &Path, cause: &str) -> Error {
        Error::file(path, format!("the scan state is damaged: {cause}; restore it, or start a new one"))
    }

    fn digest(&self) -> Id {
        Hex(sha256(&serde_json::to_vec(self).expect("a state is plain data")))
    }

    pub fn save(&mut self, path: &Path) -> Result<(), Error> {
        (self.version, self.checksum) = (VERSION, None);
        self.checksum = Some(self.digest());
        disk::replace_with_json(path, Access::Owner, self)
    }
}
