//! Other crates' traits, each behind a feature.

#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "signature")]
mod signature;
