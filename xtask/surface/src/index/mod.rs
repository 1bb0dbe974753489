//! The surface of `fastk1-index`.

surface!();
