//! The 52-bit multiplier on an AVX2 register, in its two encodings.

use super::avx2::{Avx2, Features, align_frame, avx2, with_features};
use super::vector::{Ifma, Quad, Unit};
use core::arch::asm;
use core::arch::x86_64::*;
use core::marker::PhantomData;
use core::mem::transmute;

/// CPU features that include the multiplier.
pub(super) trait Multiplier: Features {
    /// [`Ifma::step`].
    fn step<R>(f: impl FnOnce() -> R) -> R;

    /// [`Ifma::mul_add_high`] if `HIGH`, or else [`Ifma::mul_add_low`].
    fn mul_add<const HIGH: bool>(sum: __m256i, a: __m256i, b: __m256i) -> __m256i;
}

/// AVX-IFMA, which needs no AVX-512.
#[derive(Clone, Copy)]
#[cfg_attr(fastk1_evex, allow(dead_code))]
pub(super) struct Vex;

impl Features for Vex {
    with_features!(enter, inline(never), "avx2,avxifma", align_frame::<__m256i>());
}

impl Multiplier for Vex {
    with_features!(step, inline, "avx2,avxifma");

    #[inline(always)]
    fn mul_add<const HIGH: bool>(sum: __m256i, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: the type proves that the CPU has AVX-IFMA.
        unsafe {
            if HIGH { _mm256_madd52hi_avx_epu64(sum, a, b) } else { _mm256_madd52lo_avx_epu64(sum, a, b) }
        }
    }
}

/// AVX-512 IFMA, with its 256-bit forms.
#[derive(Clone, Copy)]
pub(super) struct Evex;

impl Features for Evex {
    // With 32 registers, the formulas across four lanes need no `align_frame`.
    with_features!(enter, inline(never), "avx512f,avx512vl,avx512ifma");

    #[inline(always)]
    fn select(mask: __m256i, yes: __m256i, no: __m256i) -> __m256i {
        // SAFETY: the type proves that the CPU has AVX-512VL.
        unsafe { _mm256_ternarylogic_epi64::<0b1100_1010>(mask, yes, no) }
    }
}

impl Multiplier for Evex {
    with_features!(step, inline, "avx512f,avx512vl,avx512ifma");

    #[inline(always)]
    fn mul_add<const HIGH: bool>(sum: __m256i, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: the type proves that the CPU has AVX-512 IFMA and AVX-512VL.
        unsafe { if HIGH { _mm256_madd52hi_epu64(sum, a, b) } else { _mm256_madd52lo_epu64(sum, a, b) } }
    }
}

impl<F: Multiplier> Ifma for Avx2<F> {
    #[inline(always)]
    fn step<R>(f: impl FnOnce() -> R) -> R {
        F::step(f)
    }

    #[inline(always)]
    fn mul_add_low(self, a: Self, b: Self) -> Self {
        Avx2(F::mul_add::<false>(self.0, a.0, b.0), PhantomData)
    }

    #[inline(always)]
    fn mul_add_high(self, a: Self, b: Self) -> Self {
        Avx2(F::mul_add::<true>(self.0, a.0, b.0), PhantomData)
    }
}

/// A constant for each lane.
#[inline(always)]
fn register(words: [u64; 4]) -> __m256i {
    // SAFETY: both types are 32 plain bytes.
    unsafe { transmute::<[u64; 4], __m256i>(words) }
}

/// The same constant, which the compiler may share but cannot read.
#[inline]
#[target_feature(enable = "avx2")]
fn constant(mut register: __m256i) -> __m256i {
    // SAFETY: the assembly is a comment.
    unsafe { asm!("/* {0} */", inout(ymm_reg) register, options(pure, nomem, nostack, preserves_flags)) };
    register
}

// The compiler finds the quickest instruction for each constant.
impl<F: Multiplier> Quad for Avx2<F> {
    #[inline(always)]
    fn permute(self, [a, b, c, d]: [u32; 4]) -> Self {
        let halves = |lane: u32| u64::from(lane) * 0x2_0000_0002 + (1 << 32);
        avx2!(_mm256_permutevar8x32_epi32(self.0, register([halves(a), halves(b), halves(c), halves(d)])))
    }

    #[inline(always)]
    fn blend(self, other: Self, [a, b, c, d]: [bool; 4]) -> Self {
        let ones = |is_set: bool| u64::from(is_set).wrapping_neg();
        avx2!(_mm256_blendv_epi8(self.0, other.0, register([ones(a), ones(b), ones(c), ones(d)])))
    }

    #[inline(always)]
    fn shl_each(self, [a, b, c, d]: [u32; 4]) -> Self {
        // Given the counts, the compiler would make three instructions of some.
        avx2!(_mm256_sllv_epi64(self.0, constant(register([a.into(), b.into(), c.into(), d.into()]))))
    }
}

impl<F: Multiplier> Unit for Avx2<F> {
    type Quad = Self;

    #[inline(always)]
    fn read(words: &[[u8; 8]]) -> Self {
        let words = *words.first_chunk().expect("there is a word for each lane");
        // SAFETY: both types are 32 plain bytes.
        Avx2(unsafe { transmute::<[[u8; 8]; 4], __m256i>(words) }, PhantomData)
    }
}
