//! Signing as RFC 9591's FROST(secp256k1, SHA-256). Its 65-byte signatures are **not** BIP-340's, and Bitcoin does
//! not accept them.
//!
//! The RFC numbers participants from 1: participant i here has its identifier i + 1. Its "commitment" is a
//! [`PublicNonce`](crate::PublicNonce), hiding point first, and its "signature share" is a
//! [`PartialSignature`](crate::PartialSignature).

mod hashes;
mod nonce;
mod session;
mod signature;

pub use nonce::SecretNonce;
pub use session::Session;
pub use signature::Signature;
