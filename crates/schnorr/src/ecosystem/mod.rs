//! Other crates' traits, each behind a feature.
