//! The surface of `fastk1-schnorr`.

pub mod secrets;
