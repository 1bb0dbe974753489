//! The surface of `fastk1-musig2`.

surface!();
