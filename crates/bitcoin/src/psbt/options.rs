//! What the caller allows beyond the safe default.

use alloc::vec::Vec;
use core::fmt;
use fastk1_tx::SighashType;
use zeroize::Zeroizing;

/// Choices for [`sign_psbt`](crate::sign_psbt).
#[derive(Clone, Default)]
pub struct SignOptions {
    pub(super) entropy: Zeroizing<[u8; 32]>,
    pub(super) trust_witness_utxos: bool,
    sighashes: Vec<SighashType>,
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

    pub(super) fn allows(&self, value: u32) -> bool {
        matches!(value, 2 | 3 | 0x81..=0x83) && self.sighashes.contains(&SighashType::new(value))
    }
}

impl fmt::Debug for SignOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SignOptions")
            .field("trust_witness_utxos", &self.trust_witness_utxos)
            .field("sighashes", &self.sighashes)
            .finish_non_exhaustive()
    }
}
