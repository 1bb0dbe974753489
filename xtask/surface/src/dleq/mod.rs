//! The surface of `fastk1-dleq`.

surface!();
