//! Taproot against BIP-341's vectors, a mainnet block and the `bitcoin` crate.

mod commitments;
mod keys;
mod trees;
mod vectors;
