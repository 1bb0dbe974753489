//! The field's back ends, and the step from a run-time choice to one of them.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod avx2;
#[cfg(any(test, all(debug_assertions, target_arch = "x86_64", target_feature = "sse2")))]
mod checked;
#[cfg(any(test, all(target_arch = "x86_64", target_feature = "sse2")))]
mod radix29;
mod saturated;

use crate::lanes::Field;
use fastk1_base::internal::{self as base, Arith, Job};
use saturated::Saturated;

/// A computation written once for every field back end.
pub trait Kernel {
    /// The result.
    type Output;

    /// Runs on the back end `F`. Mark it `#[inline(always)]`, so that it is compiled with `F`'s CPU features.
    fn run<F: Field>(self) -> Self::Output;
}

/// Runs a kernel on the back end of single operations, which has one lane.
#[inline(always)]
pub fn run_single<K: Kernel>(kernel: K) -> K::Output {
    struct OneLane<K>(K);
    impl<K: Kernel> Job for OneLane<K> {
        type Output = K::Output;
        #[inline(always)]
        fn run<A: Arith>(self) -> K::Output {
            self.0.run::<Saturated<A>>()
        }
    }
    base::run(OneLane(kernel))
}

/// Runs a kernel on the back end of batches.
///
/// No other code can name the AVX2 back end, so holding that type proves that the CPU has its instructions.
#[inline(always)]
pub fn run_batch<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if fastk1_base::Backend::batch() == fastk1_base::Backend::Avx2 {
        #[cfg(debug_assertions)]
        type F = checked::Checked<radix29::Radix29<avx2::Avx2>>;
        #[cfg(not(debug_assertions))]
        type F = radix29::Radix29<avx2::Avx2>;
        return F::enter(
            #[inline(always)]
            || kernel.run::<F>(),
        );
    }
    run_single(kernel)
}
