//! The surface of `fastk1-bip32`.

surface!();
