//! What this crate offers the tiers above it: the integer back ends, masks, the stack's guard and inversion.
//!
//! **It is outside the compatibility promise**, and may change in any release: pin the exact version.
//!
//! Write a computation as a [`Job`], generic over [`Arith`], and [`run`] calls it on the back end that the CPU has.

#![allow(unsafe_code)]

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod adx;
pub(crate) mod arith;
#[cfg(all(target_arch = "aarch64", target_pointer_width = "64"))]
mod arm64;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2_tables;
pub(crate) mod barrier;
pub(crate) mod choice;
pub mod limbs;
#[cfg(any(feature = "force-backend", not(target_pointer_width = "64")))]
mod portable32;
#[cfg(any(feature = "force-backend", target_pointer_width = "64", target_arch = "x86_64"))]
mod portable64;
mod prefetch;
pub(crate) mod product32;
#[cfg(fastk1_valgrind)]
pub mod valgrind;

pub use crate::frame::through_pointer;
pub use crate::guard::{Depth, guard};
pub use crate::inverses::{Invertible, invert_batch};
pub use crate::mask::Mask;
pub use crate::safegcd::{Modulus, invert, invert_both, invert_vartime};
pub use arith::{Arith, LONG_STRIP, TableLimbs};
pub use barrier::declassify;
pub use prefetch::{prefetch_vartime, prefetch_whole};
pub use product32::SHORT_PRODUCTS;

use choice::Backend;

/// The portable back end that suits the target, for work too short to be worth a run-time choice.
#[cfg(target_pointer_width = "64")]
pub type Native = portable64::Portable64;
/// The portable back end that suits the target, for work too short to be worth a run-time choice.
#[cfg(not(target_pointer_width = "64"))]
pub type Native = portable32::Portable32;

/// A computation written once for every integer back end.
pub trait Job {
    /// The result.
    type Output;

    /// Runs on the back end `A`. Mark it `#[inline(always)]`, so that it is compiled with `A`'s CPU features.
    fn run<A: Arith>(self) -> Self::Output;
}

/// Runs a job on [`Backend::one_lane`].
///
/// No other code can name the ADX back end, so holding that type proves that the CPU has its instructions.
#[inline(always)]
pub fn run<J: Job>(job: J) -> J::Output {
    match Backend::one_lane() {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        Backend::Adx => run_on::<adx::Adx, J>(job),
        #[cfg(all(target_arch = "aarch64", target_pointer_width = "64"))]
        Backend::Arm64 => run_on::<arm64::Arm64, J>(job),
        #[cfg(feature = "force-backend")]
        Backend::Portable64 => run_on::<portable64::Portable64, J>(job),
        #[cfg(feature = "force-backend")]
        Backend::Portable32 => run_on::<portable32::Portable32, J>(job),
        _ => run_on::<Native, J>(job),
    }
}

#[inline(always)]
fn run_on<A: Arith, J: Job>(job: J) -> J::Output {
    A::enter(
        #[inline(always)]
        || job.run::<A>(),
    )
}
