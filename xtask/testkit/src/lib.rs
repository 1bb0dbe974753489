//! What fastk1's tests and benchmarks share: public vectors, seeded and edge inputs, and libsecp256k1 as an
//! oracle.
//!
//! The kit depends on no fastk1 crate, so a fault in the library cannot hide in its own oracle. Values cross
//! as big-endian bytes. A malformed fixture panics, which fails the test that reads it.

#[cfg(feature = "block")]
pub mod block;
pub mod edges;
pub mod hex;
pub mod libsecp;
pub mod numbers;
pub mod pitfalls;
mod rng;
pub mod vectors;

pub use num_bigint::{self, BigUint};
pub use rng::Rng;
pub use serde_json;
