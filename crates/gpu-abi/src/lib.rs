//! Batches of secp256k1 work on GPUs, or on the CPU where there is none. Drivers are loaded at run time, so building
//! needs no vendor's toolkit, and one binary runs everywhere.
//!
//! ```
//! use fastk1_gpu_abi::{Backend, Engine};
//!
//! let engine = Engine::open(Backend::Auto)?;
//! println!("running on {engine}");
//! # Ok::<(), fastk1_gpu_abi::Error>(())
//! ```
//!
//! Each item of a batch gets its own verdict. An [`Error`] means that the whole call failed, and never that an item is
//! invalid.

mod backend;
mod engine;
mod error;
mod ops;
mod runtime;

pub use backend::{Backend, Device};
pub use engine::Engine;
pub use error::Error;
pub use ops::*;

/// For `cargo xtask gpu`.
#[doc(hidden)]
pub mod internal {
    pub use crate::runtime::drivers::rtc::Compiler;
    pub use crate::runtime::{BLOCK, Dialect, Program};
}
