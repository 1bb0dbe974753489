//! The surface of `fastk1-scalar`.

pub mod secrets;
