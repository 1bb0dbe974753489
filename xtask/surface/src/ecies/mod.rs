//! The surface of `fastk1-ecies`.

surface!();
