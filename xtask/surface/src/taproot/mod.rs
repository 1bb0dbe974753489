//! The surface of `fastk1-taproot`.

surface!();
