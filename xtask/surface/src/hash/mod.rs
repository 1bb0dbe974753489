//! The surface of `fastk1-hash`.

pub mod secrets;
