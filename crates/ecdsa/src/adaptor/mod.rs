//! Adaptor signatures, as the [DLC specification] has them, and byte for byte as secp256k1-zkp makes them.
//!
//! A *pre-signature* is a signature encrypted to a point Y. Anyone can verify it. Whoever knows Y's secret can *adapt*
//! it into an ordinary signature, and whoever then sees both can *extract* that secret.
//!
//! ```
//! use fastk1_ecdsa::adaptor::PreSignature;
//! use fastk1_ecdsa::{SecretKey, SigningKey};
//!
//! # let (alices_secret, bobs_secret, digest, entropy) = ([7; 32], [8; 32], [9; 32], [10; 32]);
//! let (alice, bob) = (SigningKey::from_bytes(&alices_secret)?, SecretKey::from_bytes(&bobs_secret)?);
//! let point = bob.public_key();
//! let pre_signature = PreSignature::sign(&alice, &digest, &point, &entropy);
//!
//! // Bob checks it, and later publishes the signature.
//! pre_signature.verify(&alice.verifying_key(), &digest, &point)?;
//! let signature = pre_signature.adapt(&bob);
//! alice.verifying_key().verify(&digest, &signature)?;
//!
//! // That tells Alice his secret.
//! assert_eq!(pre_signature.extract(&signature, &point)?, bob);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A pre-signature reveals a Diffie-Hellman key
//!
//! From a pre-signature by the key x, anyone can compute x·Y. So **never use a pre-signing key for ECDH or ECIES**,
//! and pre-sign only to a point whose secret someone must know. An oracle's anticipated signature is such a point.
//!
//! [DLC specification]: https://github.com/discreetlogcontracts/dlcspecs/blob/master/ECDSA-adaptor.md

#[cfg(feature = "alloc")]
mod batch;
mod encoding;
mod proof;
mod scheme;

#[cfg(feature = "alloc")]
pub use batch::verify_batch;

use core::fmt;
use fastk1_group::{AffinePoint, PointError};
use fastk1_scalar::Scalar;
use proof::Proof;

/// An ECDSA signature encrypted to a point Y, with a proof that Y's secret decrypts it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PreSignature {
    /// k·Y, the specification's R. Its x modulo n is the signature's r, and is not zero.
    k_y: AffinePoint,
    /// k·G, the specification's R_a.
    k_g: AffinePoint,
    /// (z + r·x)/k, which is not zero.
    s: Scalar,
    proof: Proof,
}

/// Why a pre-signature cannot be read, is not valid, or gives no secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// One of its two points is not a point.
    Point(PointError),
    /// Its r or s is zero, or one of its scalars is not below the group's order.
    OutOfRange,
    /// It is not encrypted to this point.
    Proof,
    /// The key did not pre-sign this digest.
    Mismatch,
    /// The signature was not adapted from it with this point's secret.
    Unrelated,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Point(error) => write!(f, "invalid point in the pre-signature: {error}"),
            Self::OutOfRange => f.write_str("a scalar of the pre-signature is out of range"),
            Self::Proof => f.write_str("the pre-signature is not encrypted to this point"),
            Self::Mismatch => f.write_str("the pre-signature does not match the key and digest"),
            Self::Unrelated => {
                f.write_str("the signature was not adapted from this pre-signature with this point's secret")
            }
        }
    }
}

impl core::error::Error for Error {}
