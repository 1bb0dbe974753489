//! Control blocks: the proof that an output key commits to a script.

use crate::{Error, LeafVersion, branch_hash, leaf_hash, output_key};
use fastk1_keys::{Parity, XOnlyPublicKey};

/// The greatest depth of a leaf.
pub const MAX_DEPTH: usize = 128;

/// The last item of a script-path witness, borrowed from its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ControlBlock<'a> {
    /// The leaf version, and in bit 0 the output key's parity.
    first: u8,
    internal_key: &'a [u8; 32],
    path: &'a [[u8; 32]],
}

impl<'a> ControlBlock<'a> {
    /// Reads a control block. Only its length can be wrong here; [`verify`](Self::verify) checks the rest.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, Error> {
        match bytes.split_first().map(|(first, rest)| (*first, rest.as_chunks())) {
            Some((first, ([internal_key, path @ ..], []))) if path.len() <= MAX_DEPTH => {
                Ok(ControlBlock { first, internal_key, path })
            }
            _ => Err(Error::ControlBlockLength(bytes.len())),
        }
    }

    /// The leaf's version. As in consensus it may be 0x50, which no tree made here has.
    pub fn leaf_version(&self) -> LeafVersion {
        LeafVersion(self.first & !1)
    }

    /// The parity that is claimed for the output key.
    pub fn parity(&self) -> Parity {
        if self.first & 1 == 1 { Parity::Odd } else { Parity::Even }
    }

    /// The internal key, which may not be on the curve.
    pub fn internal_key(&self) -> &'a [u8; 32] {
        self.internal_key
    }

    /// The root of the tree that has this script where the control block says.
    pub fn merkle_root(&self, script: &[u8]) -> [u8; 32] {
        self.path
            .iter()
            .fold(leaf_hash(self.leaf_version(), script), |node, sibling| branch_hash(&node, sibling))
    }

    /// Checks that the output with this key commits to the script. It does not run the script.
    pub fn verify(&self, key: &[u8; 32], script: &[u8]) -> Result<(), Error> {
        let internal = XOnlyPublicKey::from_bytes(self.internal_key)?;
        self.verdict(key, output_key(&internal, Some(&self.merkle_root(script)))?)
    }

    /// Judges an output's key by the one that was computed.
    pub(crate) fn verdict(&self, key: &[u8; 32], computed: (XOnlyPublicKey, Parity)) -> Result<(), Error> {
        if (computed.0.to_bytes(), computed.1) == (*key, self.parity()) {
            Ok(())
        } else {
            Err(Error::Mismatch)
        }
    }
}
