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

#[cfg(not(fastk1_small_group))]
mod glv;
mod half;
#[cfg_attr(fastk1_small_group, path = "small_group.rs")]
mod order;
mod scalar;

#[cfg(fastk1_small_group)]
use order as glv;

pub use scalar::Scalar;

/// For the other fastk1 crates, which pin this one's exact version. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::glv::{LAMBDA, split};
    pub use crate::half::Half;
    pub use crate::order::{BITS, N};
}
