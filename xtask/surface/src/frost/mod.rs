//! The surface of `fastk1-frost`.

surface!();
