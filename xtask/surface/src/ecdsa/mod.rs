//! The surface of `fastk1-ecdsa`.

#[cfg(feature = "parsers")]
pub mod parsers;
pub mod secrets;
