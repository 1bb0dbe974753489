//! The crate's tests, as one binary.

mod constant_time;
mod engines;
mod hashes;
mod keys;
mod packets;
mod proofs;
mod runtime;
mod scan;
mod signatures;
mod sums;
