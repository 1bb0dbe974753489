//! Keys, their tweaks and ECDH against libsecp256k1 and Wycheproof.

mod creation;
mod ecdh;
#[cfg(feature = "pem")]
mod pem;
mod tweaks;
