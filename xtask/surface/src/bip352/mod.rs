//! The surface of `fastk1-bip352`.

pub mod secrets;
