//! Arithmetic modulo n, the order of the secp256k1 group. Every operation is constant-time unless its name ends
//! in `_vartime`.
//!
//! ```
//! use fastk1_scalar::Scalar;
//!
//! let k = Scalar::from_bytes(&[7; 32]).unwrap();
//! assert_eq!(k * k.invert() - Scalar::ONE, Scalar::ZERO);
//! ```

#![no_std]
#![forbid(unsafe_code)]

mod glv;
mod scalar;

pub use scalar::Scalar;

/// For the other fastk1 crates, which pin this one's exact version. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::glv::{Half, LAMBDA, split};
    pub use crate::scalar::N;
}
