//! What the caller allows beyond the safe default.

use super::slots::Slot;
use alloc::vec::Vec;
use bitcoin::{TapLeafHash, hashes::Hash};
use core::fmt;
use fastk1_tx::SighashType;
use zeroize::Zeroizing;

/// Which ways to spend a Taproot input get a signature. Whoever finalises can use any that has one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TaprootPaths {
    /// The key path and every leaf.
    #[default]
    All,
    /// The key path alone.
    KeyPath,
    /// Every leaf, and not the key path.
    Leaves,
    /// These leaves alone.
    Only(Vec<TapLeafHash>),
}

impl TaprootPaths {
    pub(crate) fn has(&self, slot: &Slot<'_>) -> bool {
        match (self, slot) {
            (Self::Only(leaves), Slot::Leaf(hash)) => leaves.contains(&TapLeafHash::from_byte_array(*hash)),
            (Self::KeyPath, Slot::Leaf(_)) | (Self::Leaves | Self::Only(_), Slot::KeyPath { .. }) => false,
            _ => true,
        }
    }
}

/// Choices for [`sign_psbt`](crate::sign_psbt) and [`musig2`](crate::musig2).
#[derive(Clone, Default)]
pub struct SignOptions {
    pub(super) entropy: Zeroizing<[u8; 32]>,
    pub(super) trust_witness_utxos: bool,
    sighashes: Vec<SighashType>,
    pub(crate) paths: TaprootPaths,
}

impl SignOptions {
    /// Only signatures that cover the whole transaction, on amounts that can be checked.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fresh random bytes for the BIP-340 nonces of local keys, against fault and side-channel attacks. Without them
    /// the signatures are deterministic, and still secure.
    #[must_use]
    pub fn entropy(mut self, entropy: &[u8; 32]) -> Self {
        *self.entropy = *entropy;
        self
    }

    /// Signs an input that asks for this standard type, with which **others can change the transaction**.
    #[must_use]
    pub fn allow_sighash(mut self, kind: SighashType) -> Self {
        self.sighashes.push(kind);
        self
    }

    /// Signs by ECDSA although a SegWit v0 input of the signer's, or any other input, lacks its previous
    /// transaction. Use it only if you know those amounts yourself: the PSBT's author could otherwise have it signed
    /// twice, with a different amount understated each time, and burn the difference as a fee (CVE-2020-14199).
    #[must_use]
    pub fn trust_witness_utxos(mut self) -> Self {
        self.trust_witness_utxos = true;
        self
    }

    /// Signs Taproot inputs only on these paths.
    #[must_use]
    pub fn taproot_paths(mut self, paths: TaprootPaths) -> Self {
        self.paths = paths;
        self
    }

    pub(super) fn allows(&self, value: u32) -> bool {
        matches!(value, 2 | 3 | 0x81..=0x83) && self.sighashes.contains(&SighashType::new(value))
    }
}

impl fmt::Debug for SignOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SignOptions")
            .field("trust_witness_utxos", &self.trust_witness_utxos)
            .field("sighashes", &self.sighashes)
            .field("paths", &self.paths)
            .finish_non_exhaustive()
    }
}
