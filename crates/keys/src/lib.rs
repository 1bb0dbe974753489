//! Keys of secp256k1: secret, public and x-only keys, key pairs, their tweaks and sums, and ECDH. Secret keys are
//! wiped when dropped and never printed. Every operation is constant-time in its secret keys and tweaks.
//!
//! ```
//! use fastk1_keys::{PublicKey, SecretKey};
//!
//! # let (alices_random_bytes, bobs_random_bytes) = ([1; 32], [2; 32]);
//! let alice = SecretKey::from_bytes(&alices_random_bytes)?;
//! let bob = SecretKey::from_bytes(&bobs_random_bytes)?;
//! let from_bob = PublicKey::from_bytes(&bob.public_key().to_bytes())?;
//! assert_eq!(alice.ecdh_sha256(&from_bob), bob.ecdh_sha256(&alice.public_key()));
//! # Ok::<(), fastk1_keys::KeyError>(())
//! ```
//!
//! With the `serde` feature, a public key is its compressed or x-only encoding: hex in a human-readable format, and
//! a byte string in any other. No type that holds a secret can be serialised.
//!
//! With the `pem` feature, `from_pem` and `from_der` read secret and public keys as OpenSSL writes them.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod ecdh;
mod error;
mod keypair;
#[cfg(feature = "pem")]
mod pem;
mod public;
mod secret;
mod secret_bytes;
#[cfg(feature = "serde")]
mod serialization;
mod x_only;

pub use error::KeyError;
pub use fastk1_ct::Blinding;
pub use fastk1_group::PointError;
pub use keypair::Keypair;
#[cfg(feature = "pem")]
pub use pem::PemError;
pub use public::PublicKey;
pub use secret::SecretKey;
pub use secret_bytes::SecretBytes;
pub use x_only::{Parity, XOnlyPublicKey};

/// For the other fastk1 crates, which pin this one's exact version. It may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "serde")]
    pub use crate::serialization::{deserialize, deserialize_array, serialize};

    /// Wraps a secret on its way out of another crate.
    pub fn secret_bytes<const N: usize>(bytes: [u8; N]) -> crate::SecretBytes<N> {
        crate::SecretBytes(bytes)
    }
}
