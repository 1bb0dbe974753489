//! Eight 64-bit lanes in an AVX-512 register.
//!
//! Secret masks are whole vectors, behind a barrier. From a mask register the compiler could make a masked load,
//! whose time can depend on the mask.

use super::avx_ifma::{Evex, Multiplier};
use super::avx2::{Avx2, Features, align_frame};
use super::vector::{Ifma, Unit, Vector};
use crate::lanes::{Lanes, MAX_LANES, TableLimbs};
use core::arch::asm;
use core::arch::x86_64::*;
use core::mem::transmute;
use fastk1_base::backend::LONG_STRIP;
use fastk1_base::backend::limbs::Limbs;

/// An AVX-512 register. The parent module alone names this type, after checking for IFMA.
#[derive(Clone, Copy)]
pub(super) struct Avx512(__m512i);

/// Wraps AVX-512 intrinsics that work on registers alone.
macro_rules! avx512 {
    ($expression:expr) => {
        // SAFETY: the type proves that the CPU has AVX-512F and IFMA.
        Avx512(unsafe { $expression })
    };
}

#[inline]
#[target_feature(enable = "avx512f")]
fn hide(mut register: __m512i) -> __m512i {
    // SAFETY: the assembly is a comment.
    unsafe { asm!("/* {0} */", inout(zmm_reg) register, options(pure, nomem, nostack, preserves_flags)) };
    register
}

/// [`hide`], which the compiler may not move.
#[inline]
#[target_feature(enable = "avx512f")]
fn pin(mut register: __m512i) -> __m512i {
    // SAFETY: the assembly is a comment.
    unsafe { asm!("/* {0} */", inout(zmm_reg) register, options(nostack, preserves_flags)) };
    register
}

impl Avx512 {
    #[inline(always)]
    fn widen(index: &[u32; 8]) -> Self {
        // SAFETY: the type proves that the CPU has AVX-512F, and both types are 32 plain bytes.
        Avx512(unsafe { hide(_mm512_cvtepu32_epi64(transmute::<[u32; 8], __m256i>(*index))) })
    }

    #[inline(always)]
    fn side_by_side(low: &Limbs, high: &Limbs) -> __m512i {
        // SAFETY: the type proves that the CPU has AVX-512F, and both types are 32 plain bytes.
        unsafe {
            let [low, high] = [transmute::<Limbs, __m256i>(*low), transmute::<Limbs, __m256i>(*high)];
            _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)
        }
    }

    /// All ones in the lanes that hold `value`.
    #[inline(always)]
    fn equals(self, value: u64) -> Self {
        avx512!(hide(_mm512_maskz_set1_epi64(_mm512_cmpeq_epi64_mask(self.0, Self::splat(value).0), -1)))
    }

    /// Entry `self` of a strip in each lane. One permutation picks among 16 entries without touching memory.
    #[inline(always)]
    fn pick<const N: usize>(self, strip: &TableLimbs<N>) -> Self {
        // In a long strip, 16 entries are 32 words: eight low, eight high, and both again. These are the places of an entry's two.
        let low_word = self.and(Self::splat(15)).add(self.and(Self::splat(8)));
        let (words, mut found) = (low_word.join(low_word.add(Self::splat(8)), 32), Self::splat(0));
        for group in 0..N.div_ceil(16) {
            let (mut entries, count) = ([[0; 8]; 16], N.min(16));
            entries[..count].copy_from_slice(&strip[16 * group..][..count]);
            // SAFETY: both types are 128 plain bytes.
            let [low, high] = unsafe { transmute::<[[u8; 8]; 16], [__m512i; 2]>(entries) };
            let entry = if N == LONG_STRIP {
                avx512!(_mm512_permutex2var_epi32(low, words.0, high))
            } else {
                avx512!(_mm512_permutex2var_epi64(low, self.0, high))
            };
            found = if group == 0 { entry } else { self.shr(4).equals(group as u64).select(entry, found) };
        }
        found
    }
}

impl Vector for Avx512 {
    const LANES: usize = 8;

    #[inline(always)]
    fn enter<R>(f: impl FnOnce() -> R) -> R {
        Evex::enter(
            #[inline(always)]
            || {
                align_frame::<Self>();
                f()
            },
        )
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        avx512!(_mm512_set1_epi64(word as i64))
    }

    #[inline(always)]
    fn load<'a>(mut f: impl FnMut(usize) -> &'a Limbs) -> [Self; 4] {
        let rows = [f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)];
        let (r02, r13) = (Self::side_by_side(rows[0], rows[2]), Self::side_by_side(rows[1], rows[3]));
        let (r46, r57) = (Self::side_by_side(rows[4], rows[6]), Self::side_by_side(rows[5], rows[7]));
        // SAFETY: the type proves that the CPU has AVX-512F.
        unsafe {
            let even = [_mm512_unpacklo_epi64(r02, r13), _mm512_unpacklo_epi64(r46, r57)];
            let odd = [_mm512_unpackhi_epi64(r02, r13), _mm512_unpackhi_epi64(r46, r57)];
            [
                Avx512(_mm512_shuffle_i64x2::<0b10_00_10_00>(even[0], even[1])),
                Avx512(_mm512_shuffle_i64x2::<0b10_00_10_00>(odd[0], odd[1])),
                Avx512(_mm512_shuffle_i64x2::<0b11_01_11_01>(even[0], even[1])),
                Avx512(_mm512_shuffle_i64x2::<0b11_01_11_01>(odd[0], odd[1])),
            ]
        }
    }

    #[inline(always)]
    fn store(self) -> [u64; MAX_LANES] {
        // SAFETY: both types are 64 plain bytes.
        unsafe { transmute::<__m512i, [u64; 8]>(self.0) }
    }

    #[inline(always)]
    fn lookup<const N: usize>(table: &[TableLimbs<N>; 4], index: &[u32; MAX_LANES]) -> [Self; 4] {
        let index = Self::widen(index);
        [index.pick(&table[0]), index.pick(&table[1]), index.pick(&table[2]), index.pick(&table[3])]
    }

    #[inline(always)]
    fn mask(lanes: Lanes) -> Self {
        avx512!(hide(_mm512_maskz_set1_epi64(lanes.0 as u8, -1)))
    }

    #[inline(always)]
    fn index_mask(index: &[u32; MAX_LANES], value: u32) -> Self {
        Self::widen(index).equals(value.into())
    }

    #[inline(always)]
    fn odd_mask(self) -> Self {
        avx512!(hide(_mm512_srai_epi64::<63>(self.shl(63).0)))
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        avx512!(_mm512_ternarylogic_epi64::<0b1100_1010>(self.0, yes.0, no.0))
    }

    #[inline(always)]
    fn add(self, b: Self) -> Self {
        avx512!(_mm512_add_epi64(self.0, b.0))
    }

    #[inline(always)]
    fn sub(self, b: Self) -> Self {
        avx512!(_mm512_sub_epi64(self.0, b.0))
    }

    #[inline(always)]
    fn mul(self, b: Self) -> Self {
        avx512!(_mm512_mul_epu32(self.0, b.0))
    }

    #[inline(always)]
    fn and(self, b: Self) -> Self {
        avx512!(_mm512_and_si512(self.0, b.0))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        avx512!(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        avx512!(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }

    #[inline(always)]
    fn join(self, high: Self, bits: u32) -> Self {
        avx512!(_mm512_or_si512(self.0, high.shl(bits).0))
    }

    #[inline(always)]
    fn pin(self) -> Self {
        avx512!(pin(self.0))
    }

    /// Loads halves, which some CPUs do twice as fast.
    #[inline(always)]
    fn gather_vartime<'a>(from: impl Fn(usize) -> &'a Self) -> Self
    where
        Self: 'a,
    {
        // SAFETY: the type proves that the CPU has AVX-512F, and a register is two plain halves.
        Avx512(unsafe {
            let mut halves = [_mm256_setzero_si256(); 2];
            unroll!(half in [0 1] {
                let of = |lane: usize| (&raw const from(4 * half + lane).0).cast::<__m256i>().add(half).read_volatile();
                let [low, high] = [_mm256_blend_epi32::<0x0c>(of(0), of(1)), _mm256_blend_epi32::<0xc0>(of(2), of(3))];
                halves[half] = _mm256_blend_epi32::<0xf0>(low, high);
            });
            _mm512_inserti64x4::<1>(_mm512_castsi256_si512(halves[0]), halves[1])
        })
    }

    #[inline(always)]
    fn fetch(&self) -> Self {
        // SAFETY: a reference is valid for a read.
        Avx512(unsafe { core::ptr::read_volatile(&self.0) })
    }
}

impl Ifma for Avx512 {
    #[inline(always)]
    fn step<R>(f: impl FnOnce() -> R) -> R {
        Evex::step(f)
    }

    #[inline(always)]
    fn mul_add_low(self, a: Self, b: Self) -> Self {
        avx512!(_mm512_madd52lo_epu64(self.0, a.0, b.0))
    }

    #[inline(always)]
    fn mul_add_high(self, a: Self, b: Self) -> Self {
        avx512!(_mm512_madd52hi_epu64(self.0, a.0, b.0))
    }
}

impl Unit for Avx512 {
    type Quad = Avx2<Evex>;

    #[inline(always)]
    fn read(words: &[[u8; 8]]) -> Self {
        let words = *words.first_chunk().expect("there is a word for each lane");
        // SAFETY: both types are 64 plain bytes.
        Avx512(unsafe { transmute::<[[u8; 8]; 8], __m512i>(words) })
    }
}
