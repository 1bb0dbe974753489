//! What `cargo xtask audit` exercises. A crate joins with a folder here, a feature of the same name, and a line
//! in each list below. The folder's `secrets.rs` holds every operation on a secret, and its `parsers.rs`
//! every parser of its own.

#![no_std]

extern crate alloc;

#[macro_use]
pub mod probe;
#[cfg(feature = "parsers")]
pub mod parser;
pub mod planted;
#[cfg(any(feature = "field", feature = "scalar"))]
#[macro_use]
mod residue;

#[cfg(feature = "base")]
pub mod base;
#[cfg(feature = "bip352")]
pub mod bip352;
#[cfg(feature = "ct")]
pub mod ct;
#[cfg(feature = "ecdsa")]
pub mod ecdsa;
#[cfg(feature = "field")]
pub mod field;
#[cfg(feature = "group")]
pub mod group;
#[cfg(feature = "hash")]
pub mod hash;
#[cfg(feature = "keys")]
pub mod keys;
#[cfg(feature = "scalar")]
pub mod scalar;
#[cfg(feature = "schnorr")]
pub mod schnorr;

/// The operations on secrets, by the folder of their crate.
pub const SECRETS: &[(&str, &[probe::Operation])] = &[
    #[cfg(feature = "base")]
    ("base", base::secrets::ALL),
    #[cfg(feature = "field")]
    ("field", field::secrets::ALL),
    #[cfg(feature = "scalar")]
    ("scalar", scalar::secrets::ALL),
    #[cfg(feature = "hash")]
    ("hash", hash::secrets::ALL),
    #[cfg(feature = "group")]
    ("group", group::secrets::ALL),
    #[cfg(feature = "ct")]
    ("ct", ct::secrets::ALL),
    #[cfg(feature = "keys")]
    ("keys", keys::secrets::ALL),
    #[cfg(feature = "ecdsa")]
    ("ecdsa", ecdsa::secrets::ALL),
    #[cfg(feature = "schnorr")]
    ("schnorr", schnorr::secrets::ALL),
    #[cfg(feature = "bip352")]
    ("bip352", bip352::secrets::ALL),
];

/// The parsers of each crate.
#[cfg(feature = "parsers")]
pub const PARSERS: &[&[parser::Parser]] = &[
    #[cfg(feature = "field")]
    field::parsers::ALL,
    #[cfg(feature = "scalar")]
    scalar::parsers::ALL,
    #[cfg(feature = "group")]
    group::parsers::ALL,
    #[cfg(feature = "keys")]
    keys::parsers::ALL,
    #[cfg(feature = "ecdsa")]
    ecdsa::parsers::ALL,
    #[cfg(feature = "schnorr")]
    schnorr::parsers::ALL,
    #[cfg(feature = "bip352")]
    bip352::parsers::ALL,
];
