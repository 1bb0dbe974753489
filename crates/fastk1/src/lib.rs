//! A fast, constant-time secp256k1 library. This crate gathers the `fastk1-*` crates under one name, each behind a
//! feature of its own; a program that needs one job can depend on that crate alone.
//!
//! ```
//! use fastk1::schnorr::SigningKey;
//!
//! # let (secret, entropy) = ([7; 32], [9; 32]);
//! let key = SigningKey::from_bytes(&secret)?;
//! let signature = key.sign(b"a message", &entropy);
//! key.verifying_key().verify(b"a message", &signature)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "selftest")]
pub mod selftest;

pub use fastk1_base::{Backend, BackendError};
#[cfg(feature = "bip352")]
pub use fastk1_bip352 as bip352;
#[cfg(feature = "ct")]
pub use fastk1_ct as ct;
#[cfg(feature = "ecdsa")]
pub use fastk1_ecdsa as ecdsa;
#[cfg(feature = "field")]
pub use fastk1_field as field;
#[cfg(feature = "group")]
pub use fastk1_group as group;
#[cfg(feature = "hash")]
pub use fastk1_hash as hash;
#[cfg(feature = "keys")]
pub use fastk1_keys as keys;
#[cfg(feature = "scalar")]
pub use fastk1_scalar as scalar;
#[cfg(feature = "schnorr")]
pub use fastk1_schnorr as schnorr;
