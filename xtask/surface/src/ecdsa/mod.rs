//! The surface of `fastk1-ecdsa`.

pub mod secrets;
