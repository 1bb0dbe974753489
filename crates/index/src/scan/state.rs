//! The file from which a scan resumes. It holds no key and no tweak, but does show which outputs are the wallet's.

use super::Scan;
use super::found::Facts;
use crate::Error;
use crate::disk::{self, Access, VERSION};
use crate::hex::{Hex, Id};
use fastk1_bip352::Network;
use fastk1_hash::{Sha256, sha256};
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Serialize, Deserialize)]
pub struct State {
    version: u32,
    /// The SHA-256 of the two public keys, and that of the labels.
    keys: Id,
    labels: Id,
    from_height: u32,
    json: bool,
    /// What the lines' file held when this was saved, or `None` for a stream.
    pub out: Option<Written>,
    /// The furthest first. The others spare a scan most of the index after a reorganisation.
    pub marks: Vec<Mark>,
    pub payments: Vec<Known>,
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
}

impl State {
    /// The saved state, if there is one and it belongs to this scan.
    pub fn load(path: &Path, scan: &Scan<'_>, has_file: bool) -> Result<Option<Self>, Error> {
        let Some(json) = disk::read_if_there(path)? else { return Ok(None) };
        let saved: Self =
            disk::parse_versioned(&json, "the scan state").map_err(|cause| Error::file(path, cause))?;
        let new = Self::new(scan);
        let differences = [
            (saved.keys != new.keys, "other keys"),
            (saved.labels != new.labels, "other labels"),
            (saved.from_height != new.from_height, "another first height"),
            (saved.json != new.json, "another format of lines"),
            (saved.out.is_some() != has_file, if has_file { "no output file" } else { "an output file" }),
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
            out: None,
            marks: Vec::new(),
            payments: Vec::new(),
        }
    }

    pub fn save(&self, path: &Path) -> Result<(), Error> {
        disk::replace_with_json(path, Access::Owner, self)
    }
}
