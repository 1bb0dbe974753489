//! The traits of `ff`, `group`, `signature` and `serde`, against `k256` and `secp256k1`.

mod fields;
mod points;
mod serde;
mod signature;
