//! Verification: the x of (z/s)·G + (r/s)·Q must be r modulo n.

use crate::recover::nonce_x;
use crate::{Error, Signature};
use fastk1_group::{AffinePoint, Point, mul_add_vartime};
use fastk1_keys::{KeyError, PublicKey};
use fastk1_scalar::Scalar;

/// A public key for ECDSA. Verification handles public values only, and is not constant-time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VerifyingKey(PublicKey);

impl VerifyingKey {
    /// Reads a compressed, uncompressed or hybrid key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, KeyError> {
        PublicKey::from_bytes(bytes).map(VerifyingKey)
    }

    /// The compressed encoding.
    pub fn to_bytes(&self) -> [u8; 33] {
        self.0.to_bytes()
    }

    /// The public key.
    pub fn public_key(&self) -> PublicKey {
        self.0
    }

    /// Verifies a signature and refuses a high s, as libsecp256k1 does. To accept one, pass
    /// [`normalize_s`](Signature::normalize_s).
    pub fn verify(&self, digest: &[u8; 32], signature: &Signature) -> Result<(), Error> {
        let (a, b, p) = self.terms(digest, signature, &signature.s.invert_vartime());
        verdict(signature, &mul_add_vartime(&a, &b, &p))
    }

    /// Verifies by Bitcoin's consensus rule, which takes lax DER and a high s. `der` has no sighash byte.
    pub fn verify_consensus(&self, digest: &[u8; 32], der: &[u8]) -> Result<(), Error> {
        self.verify(digest, &Signature::from_der_lax(der)?.normalize_s())
    }

    /// The (a, b, P) whose a·G + b·P is the signer's nonce point.
    pub(crate) fn terms(&self, digest: &[u8; 32], signature: &Signature, s_inverse: &Scalar) -> Terms {
        (Scalar::from_bytes_reduced(digest) * *s_inverse, signature.r * *s_inverse, *self.0.as_point())
    }
}

pub(crate) type Terms = (Scalar, Scalar, AffinePoint);

/// Judges a signature by its recomputed nonce point.
pub(crate) fn verdict(signature: &Signature, point: &Point) -> Result<(), Error> {
    if signature.is_high_s() {
        Err(Error::HighS)
    } else if x_reduces_to(point, &signature.r) {
        Ok(())
    } else {
        Err(Error::Mismatch)
    }
}

/// Whether the point is finite, and its x is r modulo n.
fn x_reduces_to(point: &Point, r: &Scalar) -> bool {
    if cfg!(fastk1_small_group) {
        return point
            .to_affine_vartime()
            .is_some_and(|p| Scalar::from_bytes_reduced(&p.x().to_bytes()) == *r);
    }
    // As p < 2n, x can only be r or r + n, and neither needs an inversion.
    [false, true].into_iter().any(|overflowed| nonce_x(r, overflowed).is_some_and(|x| point.has_x(&x).into()))
}

impl From<PublicKey> for VerifyingKey {
    fn from(key: PublicKey) -> Self {
        VerifyingKey(key)
    }
}
