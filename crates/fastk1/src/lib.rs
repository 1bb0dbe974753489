//! A fast, constant-time secp256k1 library. This crate gathers the `fastk1-*` crates under one name, each behind a
//! feature of its name. `field`, `scalar`, `hash`, `group`, `ct`, `keys`, `ecdsa`, `schnorr` and `bip352` are on by
//! default. `bip32`, `coins`, `tx`, `taproot`, `queue`, `bip324`, `ecies`, `musig2`, `frost`, `zk` and `dleq` are off.
//! A program that needs one job can depend on that crate alone.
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
#[cfg(feature = "bip32")]
pub use fastk1_bip32 as bip32;
#[cfg(feature = "bip324")]
pub use fastk1_bip324 as bip324;
#[cfg(feature = "bip352")]
pub use fastk1_bip352 as bip352;
#[cfg(feature = "coins")]
pub use fastk1_coins as coins;
#[cfg(feature = "ct")]
pub use fastk1_ct as ct;
#[cfg(feature = "dleq")]
pub use fastk1_dleq as dleq;
#[cfg(feature = "ecdsa")]
pub use fastk1_ecdsa as ecdsa;
#[cfg(feature = "ecies")]
pub use fastk1_ecies as ecies;
#[cfg(feature = "field")]
pub use fastk1_field as field;
#[cfg(feature = "frost")]
pub use fastk1_frost as frost;
#[cfg(feature = "group")]
pub use fastk1_group as group;
#[cfg(feature = "hash")]
pub use fastk1_hash as hash;
#[cfg(feature = "keys")]
pub use fastk1_keys as keys;
#[cfg(feature = "musig2")]
pub use fastk1_musig2 as musig2;
#[cfg(feature = "queue")]
pub use fastk1_queue as queue;
#[cfg(feature = "scalar")]
pub use fastk1_scalar as scalar;
#[cfg(feature = "schnorr")]
pub use fastk1_schnorr as schnorr;
#[cfg(feature = "taproot")]
pub use fastk1_taproot as taproot;
#[cfg(feature = "tx")]
pub use fastk1_tx as tx;
#[cfg(feature = "zk")]
pub use fastk1_zk as zk;
