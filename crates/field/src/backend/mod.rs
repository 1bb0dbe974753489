//! What this crate offers the tiers above it: field arithmetic in lanes.
//!
//! **It is outside the compatibility promise**, and may change in any release: pin the exact version.
//!
//! Write a computation as a [`Kernel`], generic over [`Field`], and keep to the magnitudes that its methods state.
//! [`run_single`] and [`run_batch`] call it on the back end that the CPU has. A [`Spread`] is one operation across the lanes.

// A target with no vector back end leaves the nine-limb code unused.
#![cfg_attr(not(all(target_arch = "x86_64", target_feature = "sse2")), allow(dead_code))]

/// Repeats a block, so that every index is a constant at any optimisation level.
macro_rules! unroll {
    ($i:ident in [$($n:literal)*] $body:block) => {
        framed!({ $({ let $i: usize = $n; $body })* })
    };
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod avx2_lookup;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod avx512;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod avx_ifma;
pub mod checked;
#[cfg(test)]
mod contracts;
mod interval;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[allow(unsafe_code)]
mod neon;
mod radix29;
mod radix52;
mod saturated;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[allow(unsafe_code)]
mod simd128;
mod vector;
mod word;

pub use crate::element::P;
pub use crate::lanes::{Field, Lanes, MAX_LANES, TableLimbs};
pub use crate::power::sqrt_candidates;
pub use fastk1_base::backend::through_pointer;
pub use interval::Interval;
pub use radix29::Radix29;
pub use radix52::{Factor, Multipliers, Radix52};
pub use vector::{Ifma, Quad, Unit, Vector, odd_digit};

use fastk1_base::Backend;
use fastk1_base::backend::{self as base, Arith, Job};
use saturated::Saturated;

/// A computation written once for every field back end.
pub trait Kernel {
    /// The result.
    type Output;

    /// Runs on the back end `F`. Mark it `#[inline(always)]`, so that it is compiled with `F`'s CPU features.
    fn run<F: Field>(self) -> Self::Output;
}

/// Runs a kernel on the back end that has one lane.
#[inline(always)]
pub fn run_single<K: Kernel>(kernel: K) -> K::Output {
    struct OneLane<K>(K);
    impl<K: Kernel> Job for OneLane<K> {
        type Output = K::Output;
        #[inline(always)]
        fn run<A: Arith>(self) -> K::Output {
            #[cfg(target_arch = "wasm32")]
            if !A::WIDE {
                return self.0.run::<NineLimbs<word::Word>>();
            }
            self.0.run::<Saturated<A>>()
        }
    }
    base::run(OneLane(kernel))
}

/// Runs a kernel on the back end of batches.
///
/// No other code can name a vector register's type, so holding one proves that the CPU has its instructions.
#[inline(always)]
#[allow(clippy::match_single_binding)]
pub fn run_batch<K: Kernel>(kernel: K) -> K::Output {
    match Backend::batch() {
        // Such a CPU also has AVX2, on which the tests check the same magnitudes.
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        Backend::Avx512Ifma => run_on::<radix52::Radix52<avx512::Avx512>, K>(kernel),
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        Backend::AvxIfma => run_on::<radix52::Radix52<AvxIfma>, K>(kernel),
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        Backend::Avx2 => run_on::<NineLimbs<avx2::Avx2>, K>(kernel),
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        Backend::Neon => run_on::<NineLimbs<neon::Neon>, K>(kernel),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        Backend::Simd128 => run_on::<NineLimbs<simd128::Simd128>, K>(kernel),
        _ => run_single(kernel),
    }
}

/// One operation, written once for every vector unit that can spread it across its lanes.
pub trait Spread {
    /// The result.
    type Output;

    /// Runs on the unit `V`. Mark it `#[inline(always)]`, so that it is compiled with `V`'s CPU features.
    fn run<V: Unit>(self) -> Self::Output;
}

/// Runs an operation across the lanes, if [`Backend::single`] has any.
#[inline(always)]
#[allow(clippy::match_single_binding, unused_variables)]
pub fn run_across<S: Spread>(operation: S) -> Option<S::Output> {
    #[inline(always)]
    fn run_on<V: Unit, S: Spread>(operation: S) -> S::Output {
        V::enter(
            #[inline(always)]
            || operation.run::<V>(),
        )
    }
    match Backend::single() {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        Backend::Avx512Ifma => Some(run_on::<avx512::Avx512, S>(operation)),
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        Backend::AvxIfma => Some(run_on::<AvxIfma, S>(operation)),
        _ => None,
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(fastk1_evex)))]
type AvxIfma = avx2::Avx2<avx_ifma::Vex>;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", fastk1_evex))]
type AvxIfma = avx2::Avx2<avx_ifma::Evex>;

#[cfg(debug_assertions)]
type NineLimbs<V> = checked::Checked<radix29::Radix29<V>>;
#[cfg(not(debug_assertions))]
type NineLimbs<V> = radix29::Radix29<V>;

#[inline(always)]
fn run_on<F: Field, K: Kernel>(kernel: K) -> K::Output {
    F::enter(
        #[inline(always)]
        || kernel.run::<F>(),
    )
}

#[cfg(test)]
#[test]
#[allow(unused)]
fn each_vector_of_this_cpu_keeps_its_contracts() {
    fn run<V: Vector>(test: fn(&mut contracts::Tester<V>)) {
        test(&mut contracts::Tester(fastk1_testkit::Rng::new(0), V::store));
    }
    fastk1_testkit::for_each_backend(|backend| match backend {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        Backend::Avx2 => run::<avx2::Avx2>(contracts::Tester::vector),
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        Backend::Avx512Ifma => {
            run::<avx512::Avx512>(contracts::Tester::ifma);
            run::<<avx512::Avx512 as Unit>::Quad>(contracts::Tester::quad);
        }
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        Backend::AvxIfma => run::<AvxIfma>(contracts::Tester::quad),
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        Backend::Neon => run::<neon::Neon>(contracts::Tester::vector),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        Backend::Simd128 => run::<simd128::Simd128>(contracts::Tester::vector),
        #[cfg(target_arch = "wasm32")]
        Backend::Portable32 => run::<word::Word>(contracts::Tester::vector),
        _ => assert_eq!(backend.lanes(), 1, "{backend} has no test"),
    });
}
