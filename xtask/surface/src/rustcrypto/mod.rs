//! The surface of `fastk1-rustcrypto`.

pub mod secrets;

surface!(secrets);
