//! Schnorr signatures on secp256k1, as BIP-340 defines them, for messages of any length. Signing is constant-time,
//! and signing or verifying one signature needs no heap.
//!
//! ```
//! use fastk1_schnorr::{Signature, SigningKey};
//!
//! # let (secret, entropy) = ([7; 32], [9; 32]);
//! let key = SigningKey::from_bytes(&secret)?;
//! let bytes = key.sign(b"a message", &entropy).to_bytes();
//! key.verifying_key().verify(b"a message", &Signature::from_bytes(&bytes)?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

pub mod adaptor;
#[cfg(feature = "alloc")]
mod batch;
mod ecosystem;
mod hashes;
mod multiparty;
#[cfg(feature = "alloc")]
mod prepared;
mod sign;
#[cfg(feature = "alloc")]
mod sign_batch;
mod signature;
mod verify;

#[cfg(feature = "alloc")]
pub use batch::{verify_all, verify_batch};
pub use fastk1_keys::{Blinding, KeyError, Keypair, PublicKey, SecretKey, XOnlyPublicKey};
#[cfg(feature = "alloc")]
pub use prepared::PreparedKey;
pub use sign::SigningKey;
#[cfg(feature = "alloc")]
pub use sign_batch::sign_batch;
pub use signature::{Error, Signature};
pub use verify::VerifyingKey;

/// For the other fastk1 crates, which pin this one's exact version. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::hashes::{NONCE, nonce_hash};
    pub use crate::multiparty::*;
}
