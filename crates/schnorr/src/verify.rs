//! Verification: s·G − e·P must have x = r and an even y.

use crate::hashes::challenge;
use crate::{Error, Signature};
use fastk1_group::{AffinePoint, Scalar, mul_add_vartime};
use fastk1_keys::{KeyError, PublicKey, XOnlyPublicKey};

/// An x-only public key for BIP-340. Verification handles public values only, and is not constant-time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VerifyingKey(XOnlyPublicKey);

impl VerifyingKey {
    /// Reads a big-endian x.
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, KeyError> {
        XOnlyPublicKey::from_bytes(bytes).map(VerifyingKey)
    }

    /// The big-endian x.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.to_bytes()
    }

    /// The x-only key.
    pub fn public_key(&self) -> XOnlyPublicKey {
        self.0
    }

    /// Verifies a signature.
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        let (a, b, p) = self.terms(message, signature);
        verdict(signature, mul_add_vartime(&a, &b, &p).to_affine_vartime())
    }

    /// The (a, b, P) whose a·G + b·P is the signer's nonce point.
    pub(crate) fn terms(&self, message: &[u8], signature: &Signature) -> (Scalar, Scalar, AffinePoint) {
        (signature.s, -challenge(&signature.r.to_bytes(), &self.to_bytes(), message), *self.0.as_point())
    }
}

/// Judges a signature by its recomputed nonce point.
pub(crate) fn verdict(signature: &Signature, point: Option<AffinePoint>) -> Result<(), Error> {
    let matches = point.is_some_and(|point| point.x() == signature.r && !bool::from(point.y().is_odd()));
    if matches { Ok(()) } else { Err(Error::Mismatch) }
}

impl From<XOnlyPublicKey> for VerifyingKey {
    fn from(key: XOnlyPublicKey) -> Self {
        VerifyingKey(key)
    }
}

/// Drops the parity of y, which BIP-340 does not use.
impl From<PublicKey> for VerifyingKey {
    fn from(key: PublicKey) -> Self {
        VerifyingKey(key.x_only().0)
    }
}
