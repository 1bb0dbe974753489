//! The surface of `fastk1-schnorr`.

#[cfg(feature = "parsers")]
pub mod parsers;
pub mod secrets;
