//! Encryption to a secp256k1 public key, in the default format of the `ecies` crate and of `eciespy`: ECDH with a
//! one-time key, HKDF-SHA-256 and AES-256-GCM. A changed ciphertext is refused, but anyone can make one, so it says
//! **nothing about its sender**. It does not hide the message's length.
//!
//! ```
//! # #[cfg(feature = "alloc")] {
//! use fastk1_ecies::{SecretKey, decrypt, encrypt};
//!
//! # let (secret, fresh_random_bytes) = ([7; 32], [9; 32]);
//! let key = SecretKey::from_bytes(&secret)?;
//! let ciphertext = encrypt(&key.public_key(), b"a message", &fresh_random_bytes)?;
//! assert_eq!(decrypt(&key, &ciphertext)?, b"a message");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod error;
mod scheme;

pub use error::Error;
pub use fastk1_keys::{KeyError, PublicKey, SecretKey};
pub use scheme::{HEADER_LEN, decrypt_in_place, encrypt_in_place};
#[cfg(feature = "alloc")]
pub use scheme::{decrypt, encrypt};
