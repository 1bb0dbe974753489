//! AVX2's constant-time table reads for four lanes. Each loads the whole table, and picks within registers.

use super::avx2::hide;
use crate::lanes::TableLimbs;
use core::arch::x86_64::*;
use core::mem::transmute;
use fastk1_base::backend::LONG_STRIP;

/// The four limbs of entry `index[lane]` in each lane.
#[inline]
#[target_feature(enable = "avx2")]
pub fn lookup<const N: usize>(table: &[TableLimbs<N>; 4], [a, b, c, d]: [u32; 4]) -> [__m256i; 4] {
    if N == LONG_STRIP {
        let [a, b, c, d] = [a as i32, b as i32, c as i32, d as i32];
        return pick_long(table, hide(_mm256_set_epi32(d, c, b, a, d, c, b, a)));
    }
    let index = hide(_mm256_set_epi64x(d.into(), c.into(), b.into(), a.into()));
    [pick(&table[0], index), pick(&table[1], index), pick(&table[2], index), pick(&table[3], index)]
}

/// Entry `index` of a strip in each lane. `vpermd` picks within each group of four entries, without touching
/// memory, and a tree of blends picks among the groups.
#[inline]
#[target_feature(enable = "avx2")]
fn pick<const N: usize>(strip: &TableLimbs<N>, index: __m256i) -> __m256i {
    assert!(N.is_power_of_two() && N >= 4 && N <= 32);
    let twice = _mm256_add_epi64(index, index);
    let halves = _mm256_add_epi64(_mm256_shuffle_epi32::<0b10_10_00_00>(twice), _mm256_set1_epi64x(1 << 32));
    let mut groups = [_mm256_setzero_pd(); 8];
    for (group, entries) in groups.iter_mut().zip(strip.as_chunks::<4>().0) {
        // SAFETY: `entries` is 32 bytes, and this load needs no alignment.
        let entries = unsafe { _mm256_loadu_si256(entries.as_ptr().cast()) };
        *group = _mm256_castsi256_pd(_mm256_permutevar8x32_epi32(entries, halves));
    }
    let (mut count, mut bit) = (N / 4, 2);
    while count > 1 {
        let upper = _mm256_castsi256_pd(_mm256_sll_epi64(index, _mm_cvtsi32_si128(63 - bit)));
        (count, bit) = (count / 2, bit + 1);
        for i in 0..count {
            groups[i] = _mm256_blendv_pd(groups[2 * i], groups[2 * i + 1], upper);
        }
    }
    _mm256_castpd_si256(groups[0])
}

/// The same for four long strips, where both halves of `index` have a 32-bit index for each lane.
///
/// A step reads eight entries' low words into one register, and their high words into another. Within each half of
/// a register, `vpshufb` moves a word to the lanes that want it, and gives the others zero. On Zen 3 that is quicker
/// than `vpermd`, which crosses the halves.
#[inline]
#[target_feature(enable = "avx2")]
fn pick_long<const N: usize>(table: &[TableLimbs<N>; 4], index: __m256i) -> [__m256i; 4] {
    let bits = |mask: i32| _mm256_and_si256(index, _mm256_set1_epi32(mask));
    // An index's two lowest bits choose the word, the next the half, and the rest the step. Each byte of `places` has
    // the steps to go in its high four bits, and the byte that it wants in the low four.
    let place = _mm256_or_si256(_mm256_slli_epi32::<1>(bits(0b111_1000)), _mm256_slli_epi32::<2>(bits(0b11)));
    let twice = _mm256_or_si256(place, _mm256_slli_epi32::<8>(place));
    let in_each_byte = _mm256_or_si256(twice, _mm256_slli_epi32::<16>(twice));
    let mut places = _mm256_or_si256(in_each_byte, _mm256_set1_epi32(0x0302_0100));
    // A byte's top bit asks for zero. The saturating sum leaves it clear only in the right half, with no step to go.
    let wrong_half = hide(_mm256_cmpeq_epi32(bits(0b100), _mm256_set_epi32(0, 0, 0, 0, 4, 4, 4, 4)));
    let bias = _mm256_or_si256(wrong_half, _mm256_set1_epi8(0x70));

    let mut found = [[_mm256_setzero_si256(); 2]; 4];
    for step in 0..N / 8 {
        let wanted = _mm256_adds_epu8(places, bias);
        places = _mm256_sub_epi8(places, _mm256_set1_epi8(0x10));
        for ([low, high], strip) in found.iter_mut().zip(table) {
            // SAFETY: both types are 64 plain bytes.
            let [lows, highs] = unsafe { transmute::<[[u8; 8]; 8], [__m256i; 2]>(strip.as_chunks().0[step]) };
            *low = hide(_mm256_or_si256(*low, _mm256_shuffle_epi8(lows, wanted)));
            *high = hide(_mm256_or_si256(*high, _mm256_shuffle_epi8(highs, wanted)));
        }
    }
    // Each lane's words are now in one half of their registers, and zeros are in the other.
    let join = |[low, high]: [__m256i; 2]| {
        let (first, last) = (_mm256_unpacklo_epi32(low, high), _mm256_unpackhi_epi32(low, high));
        _mm256_or_si256(
            _mm256_blend_epi32::<0xf0>(first, last),
            _mm256_permute2x128_si256::<0x21>(first, last),
        )
    };
    [join(found[0]), join(found[1]), join(found[2]), join(found[3])]
}
