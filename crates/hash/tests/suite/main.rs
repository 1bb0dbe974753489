//! The hashes against the `sha2`, `hmac` and `ripemd` crates. No back end takes part in them.

mod digests;
mod keyed;
