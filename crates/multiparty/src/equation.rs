//! One signer's answer in the second round, and its check.

use crate::PublicNonce;
use crate::backend::NoncePair;
use core::fmt;
use fastk1_base::backend::{declassify, limbs};
use fastk1_group::backend::short_sum_vartime;
use fastk1_group::{Point, Scalar};
use fastk1_keys::{PublicKey, SecretKey};
use fastk1_schnorr::Error;

/// A signer's message in the second round. Alone it proves nothing: it is not a signature by that signer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PartialSignature(Scalar);

impl PartialSignature {
    /// Reads a big-endian integer below the group's order.
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        Scalar::from_bytes(bytes).map(PartialSignature).ok_or(Error::OutOfRange)
    }

    /// The 32-byte encoding.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.to_bytes()
    }
}

impl fmt::Debug for PartialSignature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        limbs::debug_hex(f, "PartialSignature", &self.to_bytes())
    }
}

/// The sum of the answers.
pub fn sum_of_partials<'a>(partials: impl IntoIterator<Item = &'a PartialSignature>) -> Scalar {
    partials.into_iter().fold(Scalar::ZERO, |sum, partial| sum + partial.0)
}

/// The public parts of s = ±(k₁ + b·k₂) + w·d.
#[derive(Clone, Copy, Debug)]
pub struct Equation {
    /// Whether the sign is a minus.
    pub negate_nonce: bool,
    /// b.
    pub binding: Scalar,
    /// w.
    pub weight: Scalar,
}

impl Equation {
    /// The answer, which becomes public here. The caller must own the nonce, and drop it after this call.
    pub fn sign(&self, nonce: &NoncePair, secret: &SecretKey) -> PartialSignature {
        self.sign_with(&nonce.secrets, secret)
    }

    pub(crate) fn sign_with(&self, nonces: &[Scalar; 2], secret: &SecretKey) -> PartialSignature {
        let k = nonces[0] + self.binding * nonces[1];
        PartialSignature(declassify(self.signed(k) + self.weight * *secret.as_scalar()))
    }

    /// Whether ±(s·G − w·P) − b·R₂ = R₁.
    #[must_use]
    pub fn holds_vartime(&self, key: &PublicKey, nonce: &PublicNonce, partial: &PartialSignature) -> bool {
        let terms = [(self.signed(-self.weight), *key.as_point()), (-self.binding, nonce.0[1])];
        short_sum_vartime(&self.signed(partial.0), &terms) == Point::from(nonce.0[0])
    }

    fn signed(&self, value: Scalar) -> Scalar {
        if self.negate_nonce { -value } else { value }
    }
}
