//! Views and sighashes against the BIPs' vectors, mainnet blocks and the `bitcoin` crate.

mod blocks;
mod drawn;
mod mainnet;
mod parsing;
mod sighash;
mod vectors;
