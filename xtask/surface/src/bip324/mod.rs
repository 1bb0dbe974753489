//! The surface of `fastk1-bip324`.

surface!();
