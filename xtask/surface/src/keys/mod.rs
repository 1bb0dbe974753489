//! The surface of `fastk1-keys`.

#[cfg(feature = "parsers")]
pub mod parsers;
pub mod secrets;
