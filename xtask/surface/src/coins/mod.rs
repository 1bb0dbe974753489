//! The surface of `fastk1-coins`.

surface!();
