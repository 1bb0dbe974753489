//! The surface of `fastk1-keys`.

pub mod secrets;
