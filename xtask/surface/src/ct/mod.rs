//! The surface of `fastk1-ct`.

pub mod secrets;
