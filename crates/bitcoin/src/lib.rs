//! fastk1 for wallets that are built on the [`bitcoin`] crate: conversions of keys and signatures, and PSBT signing
//! by a secret key, a BIP-32 key or an external [`Signer`]. Parsing, combining and finalising a PSBT stay with
//! `bitcoin` and `miniscript`.
//!
//! ```
//! use bitcoin::Psbt;
//! use fastk1_bitcoin::{SignOptions, Xpriv, sign_psbt};
//!
//! # let (seed, entropy) = ([7; 64], [9; 32]);
//! # let bytes = [&b"psbt\xff\x01\x00\x33\x02\0\0\0\x01"[..], &[7; 36], &[0; 12]].concat();
//! let mut psbt = Psbt::deserialize(&bytes)?;
//! let master = Xpriv::from_seed(&seed)?;
//! let signed = sign_psbt(&mut psbt, &master, &SignOptions::new().entropy(&entropy))?;
//! println!("signed inputs {signed:?}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

#[cfg(feature = "experimental")]
pub mod bip375_v0_1;
mod convert;
mod error;
mod psbt;
mod signer;

pub use bitcoin;
pub use convert::{ToBitcoin, ToFastk1};
pub use error::{Error, SignError};
pub use fastk1_bip32::Xpriv;
pub use fastk1_keys::{PublicKey, SecretKey, XOnlyPublicKey};
pub use fastk1_tx::SighashType;
pub use psbt::{SignOptions, sign_psbt};
pub use signer::{Account, Request, SecretKeys, Signer};
