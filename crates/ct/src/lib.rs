#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod batch;
mod blinding;
mod dealt;
mod digits;
mod factor;
mod fixed_base;
#[cfg(feature = "hazmat")]
pub mod hazmat;
#[cfg(all(test, target_arch = "x86_64"))]
mod modelled;
#[cfg_attr(fastk1_small_group, path = "small_group.rs")]
mod parameters;
#[cfg(feature = "alloc")]
mod prepared;
mod variable_base;
mod windows;

#[cfg(feature = "alloc")]
pub use batch::{mul_batch, mul_generator_batch};
pub use blinding::Blinding;
pub use fastk1_group::{AffinePoint, Point, Scalar};
#[cfg(feature = "alloc")]
pub use prepared::PreparedPoint;

use fastk1_base::backend::{Depth, guard};

/// k·G.
pub fn mul_generator(k: &Scalar) -> Point {
    guard(Depth::Single, || backend::mul_generator_with(k, None))
}

/// k·P.
pub fn mul(k: &Scalar, p: &AffinePoint) -> Point {
    guard(Depth::Ladder, || variable_base::single(k, p, None))
}

/// What this crate offers the tiers above it. Only `x_only` wipes the stack: call the others within `guard`.
///
/// **It is outside the compatibility promise**, and may change in any release: pin the exact version.
pub mod backend {
    #[cfg(feature = "alloc")]
    pub use crate::batch::{mul_each, mul_generator_plus_batch, public_multiples};
    pub use crate::blinding::{mul_generator_with, wipe_blinding};
    pub use crate::variable_base::x_only;
    pub use crate::windows::Window;
    pub use fastk1_base::backend::{Depth, guard};
}
