//! The surface of `fastk1-shim`.

pub mod secrets;

surface!(secrets);
