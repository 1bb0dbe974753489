//! The surface of `fastk1-tx`.

surface!();
