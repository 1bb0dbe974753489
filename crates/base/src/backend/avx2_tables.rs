//! The ADX back end's constant-time table reads, 32 bytes at a time.

use super::arith::TableLimbs;
use crate::backend::limbs::Limbs;
use core::arch::asm;
use core::arch::x86_64::*;
use core::mem::transmute;

/// All ones in each 64-bit lane where a = b. The compiler sees neither the comparison nor its result.
#[inline]
#[target_feature(enable = "avx2")]
fn equal(a: __m256i, b: __m256i) -> __m256i {
    let mask;
    // SAFETY: an AVX2 instruction on registers, in a function that has the feature.
    unsafe {
        asm!("vpcmpeqq {}, {}, {}", lateout(ymm_reg) mask, in(ymm_reg) a, in(ymm_reg) b, options(pure, nomem, nostack));
    }
    mask
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn lookup<const N: usize>(table: &[TableLimbs<N>; 4], index: u32) -> Limbs {
    let (index, mut found) = (_mm256_set1_epi64x(index.into()), [_mm256_setzero_si256(); 4]);
    for group in 0..N / 4 {
        let first = 4 * group as i64;
        let wanted = equal(index, _mm256_set_epi64x(first + 3, first + 2, first + 1, first));
        for (found, strip) in found.iter_mut().zip(table) {
            // SAFETY: both types are 32 plain bytes.
            let entries = unsafe { transmute::<[[u8; 8]; 4], __m256i>(strip.as_chunks().0[group]) };
            *found = _mm256_or_si256(*found, _mm256_and_si256(entries, wanted));
        }
    }
    // Each limb is now in one lane of its own register, and the other lanes are zero.
    let pair = |a, b| _mm256_or_si256(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
    let (low, high) = (pair(found[0], found[1]), pair(found[2], found[3]));
    to_limbs(_mm256_or_si256(
        _mm256_blend_epi32::<0xf0>(low, high),
        _mm256_permute2x128_si256::<0x21>(low, high),
    ))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn choose<const N: usize>(option: impl Fn(usize) -> Limbs, index: u32) -> Limbs {
    let (index, mut chosen) = (_mm256_set1_epi64x(index.into()), _mm256_setzero_si256());
    for i in 0..N {
        // SAFETY: both types are 32 plain bytes.
        let option = unsafe { transmute::<Limbs, __m256i>(option(i)) };
        chosen =
            _mm256_or_si256(chosen, _mm256_and_si256(option, equal(index, _mm256_set1_epi64x(i as i64))));
    }
    to_limbs(chosen)
}

#[inline(always)]
fn to_limbs(register: __m256i) -> Limbs {
    // SAFETY: both types are 32 plain bytes.
    unsafe { transmute::<__m256i, Limbs>(register) }
}
