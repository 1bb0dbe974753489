//! The surface of `fastk1-field`.

pub mod secrets;
