//! Four 64-bit lanes in an AVX2 register.

use super::avx2_lookup;
use super::vector::Vector;
use crate::lanes::{Lanes, MAX_LANES, TableLimbs};
use core::arch::asm;
use core::arch::x86_64::*;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use fastk1_base::backend::limbs::Limbs;

/// An AVX2 register, in code that is compiled with the features `F`. The parent module alone chooses them, after
/// checking that the CPU has them.
#[derive(Clone, Copy)]
pub(super) struct Avx2<F = Plain>(pub __m256i, pub PhantomData<F>);

/// Wraps intrinsics that work on registers alone.
macro_rules! avx2 {
    ($expression:expr) => {
        // SAFETY: the type proves that the CPU has AVX2, and its other features.
        Avx2::<F>(unsafe { $expression }, core::marker::PhantomData)
    };
}
pub(super) use avx2;

/// CPU features that include AVX2.
pub(super) trait Features: Copy {
    /// [`Vector::enter`].
    fn enter<R>(f: impl FnOnce() -> R) -> R;

    /// [`Vector::select`].
    #[inline(always)]
    fn select(mask: __m256i, yes: __m256i, no: __m256i) -> __m256i {
        // SAFETY: the type proves that the CPU has AVX2.
        unsafe { _mm256_blendv_epi8(no, yes, mask) }
    }
}

/// Writes a method that calls `f` in a function with these CPU features, after `$first` if there is one.
macro_rules! with_features {
    ($name:ident, $inline:meta, $features:literal $(, $first:expr)?) => {
        #[inline(always)]
        fn $name<R>(f: impl FnOnce() -> R) -> R {
            #[$inline]
            #[target_feature(enable = $features)]
            fn with_features<R>(f: impl FnOnce() -> R) -> R {
                $($first;)?
                f()
            }
            // SAFETY: the type proves that the CPU has these features.
            unsafe { with_features(f) }
        }
    };
}
pub(super) use with_features;

/// AVX2 alone.
#[derive(Clone, Copy)]
pub(super) struct Plain;

impl Features for Plain {
    with_features!(enter, inline(never), "avx2", align_frame::<__m256i>());
}

/// Makes the compiler align the calling function's frame for a register of type `R`.
///
/// It does that for a variable, but not for the registers that it spills. In about one process of five a product's spills
/// would then lie across two pages, which slows a batch on Zen 3 by up to 12%.
#[inline(always)]
pub(super) fn align_frame<R>() {
    let variable = MaybeUninit::<R>::uninit();
    // SAFETY: the assembly is a comment.
    unsafe { asm!("/* {0} */", in(reg) variable.as_ptr(), options(readonly, nostack, preserves_flags)) };
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn hide(mut register: __m256i) -> __m256i {
    // SAFETY: the assembly is a comment.
    unsafe { asm!("/* {0} */", inout(ymm_reg) register, options(nostack, preserves_flags)) };
    register
}

impl<F: Features> Vector for Avx2<F> {
    const LANES: usize = 4;

    #[inline(always)]
    fn enter<R>(f: impl FnOnce() -> R) -> R {
        F::enter(f)
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        avx2!(_mm256_set1_epi64x(word as i64))
    }

    #[inline(always)]
    fn load<'a>(mut f: impl FnMut(usize) -> &'a Limbs) -> [Self; 4] {
        let rows = [f(0), f(1), f(2), f(3)];
        // SAFETY: the type proves that the CPU has AVX2. Each row is 32 bytes, and these loads need no alignment.
        unsafe {
            let low02 = _mm256_loadu2_m128i(rows[2].as_ptr().cast(), rows[0].as_ptr().cast());
            let low13 = _mm256_loadu2_m128i(rows[3].as_ptr().cast(), rows[1].as_ptr().cast());
            let high02 = _mm256_loadu2_m128i(rows[2][2..].as_ptr().cast(), rows[0][2..].as_ptr().cast());
            let high13 = _mm256_loadu2_m128i(rows[3][2..].as_ptr().cast(), rows[1][2..].as_ptr().cast());
            [
                Avx2(_mm256_unpacklo_epi64(low02, low13), PhantomData),
                Avx2(_mm256_unpackhi_epi64(low02, low13), PhantomData),
                Avx2(_mm256_unpacklo_epi64(high02, high13), PhantomData),
                Avx2(_mm256_unpackhi_epi64(high02, high13), PhantomData),
            ]
        }
    }

    #[inline(always)]
    fn store(self) -> [u64; MAX_LANES] {
        // SAFETY: both types are 32 plain bytes.
        let [a, b, c, d] = unsafe { core::mem::transmute::<__m256i, [u64; 4]>(self.0) };
        [a, b, c, d, 0, 0, 0, 0]
    }

    #[inline(always)]
    fn lookup<const N: usize>(table: &[TableLimbs<N>; 4], index: &[u32; MAX_LANES]) -> [Self; 4] {
        let index = [index[0], index[1], index[2], index[3]];
        // SAFETY: the type proves that the CPU has AVX2.
        let [a, b, c, d] = unsafe { avx2_lookup::lookup(table, index) };
        [Avx2(a, PhantomData), Avx2(b, PhantomData), Avx2(c, PhantomData), Avx2(d, PhantomData)]
    }

    #[inline(always)]
    fn mask(lanes: Lanes) -> Self {
        avx2!({
            let bits = _mm256_set_epi32(8, 8, 4, 4, 2, 2, 1, 1);
            hide(_mm256_cmpeq_epi32(_mm256_and_si256(_mm256_set1_epi32(lanes.0 as i32), bits), bits))
        })
    }

    #[inline(always)]
    fn index_mask(&[a, b, c, d, ..]: &[u32; MAX_LANES], value: u32) -> Self {
        let index = avx2!(_mm256_set_epi64x(d.into(), c.into(), b.into(), a.into()));
        avx2!(hide(_mm256_cmpeq_epi64(index.0, Self::splat(value.into()).0)))
    }

    #[inline(always)]
    fn odd_mask(self) -> Self {
        avx2!(hide(_mm256_sub_epi64(_mm256_setzero_si256(), self.and(Self::splat(1)).0)))
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Avx2(F::select(self.0, yes.0, no.0), PhantomData)
    }

    #[inline(always)]
    fn add(self, b: Self) -> Self {
        avx2!(_mm256_add_epi64(self.0, b.0))
    }

    #[inline(always)]
    fn sub(self, b: Self) -> Self {
        avx2!(_mm256_sub_epi64(self.0, b.0))
    }

    #[inline(always)]
    fn mul(self, b: Self) -> Self {
        avx2!(_mm256_mul_epu32(self.0, b.0))
    }

    #[inline(always)]
    fn and(self, b: Self) -> Self {
        avx2!(_mm256_and_si256(self.0, b.0))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        avx2!(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        avx2!(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }

    #[inline(always)]
    fn join(self, high: Self, bits: u32) -> Self {
        avx2!(_mm256_or_si256(self.0, high.shl(bits).0))
    }

    #[inline(always)]
    fn pin(self) -> Self {
        avx2!(hide(self.0))
    }

    #[inline(always)]
    fn gather_vartime<'a>(from: impl Fn(usize) -> &'a Self) -> Self
    where
        Self: 'a,
    {
        avx2!(_mm256_blend_epi32::<0xf0>(
            _mm256_blend_epi32::<0x0c>(from(0).0, from(1).0),
            _mm256_blend_epi32::<0xc0>(from(2).0, from(3).0),
        ))
    }

    #[inline(always)]
    fn fetch(&self) -> Self {
        // SAFETY: a reference is valid for a read.
        Avx2(unsafe { core::ptr::read_volatile(&self.0) }, PhantomData)
    }
}
