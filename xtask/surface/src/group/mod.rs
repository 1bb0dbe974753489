//! The surface of `fastk1-group`.

pub mod secrets;
