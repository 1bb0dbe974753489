//! What the participants agree on beforehand.

use super::{Error, number};
use crate::group::check_threshold;
use crate::{Keypair, PublicKey};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use fastk1_hash::Sha256;

/// A threshold, and the participants' distinct host keys. A participant's number is its position here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameters {
    threshold: usize,
    host_keys: Vec<PublicKey>,
}

impl Parameters {
    /// Checks the threshold, and that no key repeats. Everyone must list the keys in the same order.
    pub fn new(threshold: usize, host_keys: Vec<PublicKey>) -> Result<Self, Error> {
        check_threshold(threshold, host_keys.len()).map_err(Error::Group)?;
        let mut seen = BTreeMap::new();
        for (second, key) in host_keys.iter().enumerate() {
            if let Some(first) = seen.insert(key.to_bytes(), second) {
                return Err(Error::RepeatedHostKey(first, second));
            }
        }
        Ok(Parameters { threshold, host_keys })
    }

    /// [`new`](Self::new) for compressed keys.
    pub fn from_compressed(threshold: usize, host_keys: &[[u8; 33]]) -> Result<Self, Error> {
        check_threshold(threshold, host_keys.len()).map_err(Error::Group)?;
        let keys = PublicKey::from_bytes_batch(host_keys).into_iter().enumerate();
        let keys = keys.map(|(participant, key)| key.map_err(|_| Error::InvalidHostKey(participant)));
        Self::new(threshold, keys.collect::<Result<_, _>>()?)
    }

    /// How many participants must sign.
    pub fn threshold(&self) -> usize {
        self.threshold
    }

    /// Each participant's host key.
    pub fn host_keys(&self) -> &[PublicKey] {
        &self.host_keys
    }

    /// A hash for the participants to compare in person, or over another channel that they trust. The protocol
    /// cannot notice a host key that was replaced on its way.
    pub fn hash(&self) -> [u8; 32] {
        Sha256::tagged(b"BIP DKG/params_hash").chain(&self.context()).finalize()
    }

    /// The threshold and the keys, as hashes take them.
    pub(super) fn context(&self) -> Vec<u8> {
        number(self.threshold)
            .into_iter()
            .chain(self.host_keys.iter().flat_map(PublicKey::to_bytes))
            .collect()
    }

    pub(super) fn participants(&self) -> usize {
        self.host_keys.len()
    }

    pub(super) fn participant(&self, host: &Keypair) -> Result<usize, Error> {
        self.host_keys.iter().position(|key| *key == host.public_key()).ok_or(Error::WrongHostKey)
    }

    pub(super) fn check_count(&self, found: usize) -> Result<(), Error> {
        let expected = self.participants();
        if found == expected { Ok(()) } else { Err(Error::MessageCount { expected, found }) }
    }
}
