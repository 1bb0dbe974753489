//! Commitments and proofs against their vectors, secp256k1-zkp and Grin, and against forgeries.

mod hash_to_curve;
mod knowledge;
mod pedersen;
#[cfg(feature = "alloc")]
mod range;
#[cfg(feature = "witness")]
mod witness;
