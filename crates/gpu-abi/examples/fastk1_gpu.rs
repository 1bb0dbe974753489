//! The C library, as `cargo test` builds it for `tests/suite/c_abi.rs`. The crate itself is only a Rust library, so that
//! its dependents do not link a second one.

pub use fastk1_gpu_abi::*;
