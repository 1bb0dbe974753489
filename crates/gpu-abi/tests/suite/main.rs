//! The crate's tests, as one binary.

mod runtime;
