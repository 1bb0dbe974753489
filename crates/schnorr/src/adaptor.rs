//! Adaptor signatures: a signature that is locked by the secret t of an adaptor point T = t·G.
//!
//! Anyone can check that a [`PreSignature`] becomes a BIP-340 signature once t is added to it, and whoever holds
//! the pre-signature learns t from that signature. Atomic swaps are built on this.
//!
//! ```
//! use fastk1_schnorr::adaptor::PreSignature;
//! use fastk1_schnorr::{SecretKey, SigningKey};
//!
//! # let (alices_secret, bobs_secret, entropy) = ([7; 32], [8; 32], [9; 32]);
//! let alice = SigningKey::from_bytes(&alices_secret)?;
//! let key = alice.verifying_key();
//! let secret = SecretKey::from_bytes(&bobs_secret)?;
//! let point = secret.public_key();
//!
//! let locked = PreSignature::sign(alice.keypair(), b"pay Bob", &point, &entropy);
//! let received = PreSignature::from_bytes(&locked.to_bytes())?;
//! received.verify(&key, b"pay Bob", &point)?;
//! let signature = received.adapt(&secret);
//!
//! key.verify(b"pay Bob", &signature)?;
//! assert_eq!(locked.extract(&signature, &point)?, secret);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The nonce point is R = k·G + T, and s = ±k + e·d with the minus sign where R's y is odd. Adding ±t with the
//! same sign completes it.

use crate::hashes::{challenge, masked};
use crate::{Signature, VerifyingKey};
use core::fmt;
use fastk1_base::backend::{declassify, limbs};
use fastk1_ct::backend::{Depth, guard};
use fastk1_group::{AffinePoint, Point, Scalar, mul_add_vartime};
use fastk1_hash::Sha256;
use fastk1_keys::{Keypair, PointError, PublicKey, SecretKey};
use zeroize::Zeroizing;

/// A signature that lacks the adaptor's secret. With the finished signature it gives that secret away, so show it
/// only to those who may learn it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PreSignature {
    nonce: AffinePoint,
    s: Scalar,
}

/// Why a pre-signature cannot be read, is not valid, or gives no secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The first 33 bytes are not a point.
    Nonce(PointError),
    /// s is not below the group's order.
    OutOfRange,
    /// The key did not pre-sign this message for this adaptor point.
    Mismatch,
    /// The signature is not this pre-signature, adapted by the secret of this point.
    Unrelated,
}

impl PreSignature {
    /// Signs a message up to the secret of `adaptor`. `entropy` is as for [`SigningKey::sign`](crate::SigningKey::sign).
    pub fn sign(keypair: &Keypair, message: &[u8], adaptor: &PublicKey, entropy: &[u8; 32]) -> Self {
        guard(Depth::Single, || {
            let public = *keypair.public_key().as_point();
            let secret =
                Zeroizing::new(keypair.secret_key().as_scalar().negate_if(public.y().is_odd().into()));
            let key = public.x().to_bytes();
            // One k under two adaptor points would give the key away, so the hash covers the point.
            let seed = masked(b"fastk1/adaptor/aux", &secret, Some(entropy));
            let hash = Sha256::tagged(b"fastk1/adaptor/nonce").chain(&*seed).chain(&adaptor.to_bytes());
            let k = Zeroizing::new(Scalar::from_bytes_reduced(&hash.chain(&key).chain(message).finalize()));
            let nonce = (fastk1_ct::mul_generator(&k) + *adaptor.as_point()).to_affine();
            let nonce = declassify(nonce.expect("k = −t takes a preimage of SHA-256"));
            let e = challenge(&nonce.x().to_bytes(), &key, message);
            PreSignature { nonce, s: declassify(k.negate_if(nonce.y().is_odd().into()) + e * *secret) }
        })
    }

    /// Reads the compressed nonce point and then s, big-endian.
    pub fn from_bytes(bytes: &[u8; 65]) -> Result<Self, Error> {
        let (nonce, s) = bytes.split_last_chunk().expect("65 bytes end in 32");
        let nonce = AffinePoint::from_sec1(nonce).map_err(Error::Nonce)?;
        Ok(PreSignature { nonce, s: Scalar::from_bytes(s).ok_or(Error::OutOfRange)? })
    }

    /// The 65-byte encoding.
    pub fn to_bytes(&self) -> [u8; 65] {
        let mut bytes = [0; 65];
        bytes[..33].copy_from_slice(&self.nonce.to_compressed());
        bytes[33..].copy_from_slice(&self.s.to_bytes());
        bytes
    }

    /// Checks that the secret of `adaptor` turns this into the key's signature on the message. It handles public
    /// values only, and is not constant-time.
    pub fn verify(&self, key: &VerifyingKey, message: &[u8], adaptor: &PublicKey) -> Result<(), Error> {
        let e = challenge(&self.nonce.x().to_bytes(), &key.to_bytes(), message);
        let holds = self.holds_vartime(&e, key.public_key().as_point(), Some(adaptor));
        if holds { Ok(()) } else { Err(Error::Mismatch) }
    }

    /// Whether s·G − e·P = ±(R − T), for a key P with an even y.
    fn holds_vartime(&self, e: &Scalar, key: &AffinePoint, adaptor: Option<&PublicKey>) -> bool {
        let own = adaptor.iter().fold(Point::from(self.nonce), |nonce, adaptor| nonce - *adaptor.as_point());
        mul_add_vartime(&self.signed(self.s), &self.signed(-*e), key) == own
    }

    /// The signature. It is valid if [`verify`](Self::verify) accepts the public key of `secret`.
    pub fn adapt(&self, secret: &SecretKey) -> Signature {
        guard(Depth::Light, || {
            let s = declassify(self.s + self.signed(*secret.as_scalar()));
            Signature { r: self.nonce.x(), s }
        })
    }

    /// The secret of `adaptor`, from the signature that was made with it.
    pub fn extract(&self, signature: &Signature, adaptor: &PublicKey) -> Result<SecretKey, Error> {
        guard(Depth::Light, || {
            let secret = SecretKey::from_scalar(&Zeroizing::new(self.signed(signature.s - self.s))).ok();
            let fits = |secret: &SecretKey| signature.r == self.nonce.x() && secret.public_key() == *adaptor;
            secret.filter(fits).ok_or(Error::Unrelated)
        })
    }

    /// The value, negated if the nonce point's y is odd.
    fn signed(&self, value: Scalar) -> Scalar {
        value.negate_if(self.nonce.y().is_odd().into())
    }
}

/// These belong to [`backend`](crate::backend), and like it are outside the compatibility promise.
impl PreSignature {
    /// The pre-signature (R, s), if it is valid under the challenge `e`, for a key that **must** have an even y.
    pub fn checked_vartime(
        nonce: AffinePoint,
        s: Scalar,
        e: &Scalar,
        key: &PublicKey,
        adaptor: Option<&PublicKey>,
    ) -> Option<Self> {
        Some(PreSignature { nonce, s }).filter(|pre| pre.holds_vartime(e, key.as_point(), adaptor))
    }

    /// The signature, if this was checked without an adaptor point.
    pub fn without_adaptor(&self) -> Signature {
        Signature { r: self.nonce.x(), s: self.s }
    }
}

impl fmt::Debug for PreSignature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        limbs::debug_hex(f, "PreSignature", &self.to_bytes())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nonce(error) => write!(f, "the pre-signature's nonce is invalid: {error}"),
            Self::OutOfRange => f.write_str("the pre-signature's s is not below the group's order"),
            Self::Mismatch => {
                f.write_str("the pre-signature does not match the key, message and adaptor point")
            }
            Self::Unrelated => {
                f.write_str("the signature was not made from this pre-signature and adaptor point")
            }
        }
    }
}

impl core::error::Error for Error {}
