//! Four elements that are parts of one operation: moves, small multiples, and a product with a short wait.
//!
//! Here every limb may grow to 64 bits, the top one too, so magnitudes do not apply. A formula proves its own bounds.

use super::{BITS, C, Factor, MASK, Radix52, TOP_BITS};
use crate::backend::vector::Quad;

/// A small constant for each lane, as sums of at most three powers of two.
#[derive(Clone, Copy)]
pub struct Multipliers {
    shifts: [[u32; 4]; 3],
    count: usize,
}

impl Multipliers {
    /// Stops the compilation if a constant has more than three bits set.
    pub const fn new(mut by: [u64; 4]) -> Self {
        let (mut shifts, mut count) = ([[0; 4]; 3], 0);
        while by[0] | by[1] | by[2] | by[3] != 0 {
            let mut lane = 0;
            while lane < 4 {
                shifts[count][lane] = by[lane].trailing_zeros();
                by[lane] &= by[lane].wrapping_sub(1);
                lane += 1;
            }
            count += 1;
        }
        Multipliers { shifts, count }
    }
}

impl<V: Quad, const FACTOR: bool> Radix52<V, FACTOR> {
    /// Lane `from[i]` in lane i.
    #[inline(always)]
    pub fn permute(&self, from: [u32; 4]) -> Self {
        Radix52(limbs!(i => self.0[i].permute(from)))
    }

    /// `other` in the lanes that are 1, and `self` in those that are 0.
    #[inline(always)]
    pub fn blend(&self, other: &Self, [a, b, c, d]: [u8; 4]) -> Self {
        Radix52(limbs!(i => self.0[i].blend(other.0[i], [a == 1, b == 1, c == 1, d == 1])))
    }
}

impl<V: Quad> Radix52<V> {
    /// Each lane times its constant, without a carry.
    #[inline(always)]
    pub fn scaled(&self, by: Multipliers) -> Self {
        let mut sum = limbs!(i => self.0[i].shl_each(by.shifts[0]));
        unroll!(term in [1 2] {
            if term < by.count {
                sum = limbs!(i => sum[i].add(self.0[i].shl_each(by.shifts[term])));
            }
        });
        Radix52(sum)
    }

    /// A multiple of p less the value, for limbs of at most multiple·2^52. They end below (multiple + 1)·2^52.
    #[inline(always)]
    pub fn opposite(&self, multiple: u64) -> Self {
        // These are the limbs of 16p.
        let limb = |i: usize| if i == 0 { (1 << BITS) - 16 * C } else { MASK };
        Radix52(limbs!(i => V::splat((multiple + 1) * limb(i)).sub(self.0[i])))
    }

    /// The factor of any value.
    #[inline(always)]
    pub fn prepared(&self) -> Factor<V> {
        self.folded().factor()
    }

    /// The sum of the products, with limbs below (9·N + 3)·2^52.
    ///
    /// It takes five more multiplications than [`Field::mul`](crate::lanes::Field::mul), but half the time from its
    /// factors to its result: the low and the high halves have sums of their own, and the fold carries nothing.
    #[inline(always)]
    pub fn products<const N: usize>(pairs: [[&Factor<V>; 2]; N]) -> Self {
        framed!({
            let (mut lows, mut highs) = ([V::splat(0); 10], [V::splat(0); 10]);
            for [Radix52(a), Radix52(b)] in pairs {
                // A factor's low limbs are ready first, and the fold waits for the high columns.
                steps!(k in [4 5 6 7 8 3 2 1 0] {
                    unroll!(i in [2 1 3 0 4] {
                        if let Some(&b) = b.get(k.wrapping_sub(i)) {
                            highs[k + 1] = highs[k + 1].mul_add_high(a[i], b).pin();
                            lows[k] = lows[k].mul_add_low(a[i], b).pin();
                        }
                    });
                });
            }
            // 2^260 ≡ 16·C. A high column's bits past the 52nd are multiplied apart.
            let (fold, mut folded) = (V::splat(C << (BITS - TOP_BITS)), [V::splat(0); 6]);
            step!({
                let past = V::splat(0).mul_add_high(highs[9], fold);
                lows[4] = lows[4].mul_add_low(highs[9], fold);
                (lows[0], highs[1]) = (lows[0].mul_add_low(past, fold), highs[1].mul_add_high(past, fold));
            });
            step!(unroll!(k in [3 2 1 0] {
                let column = lows[k + 5].add(highs[k + 5]);
                lows[k] = lows[k].mul_add_low(column.low_bits(), fold);
                highs[k + 1] = highs[k + 1].mul_add_high(column.low_bits(), fold);
                folded[k + 1] = folded[k + 1].mul_add_short(column.shr(BITS), fold);
            }));
            Radix52(limbs!(k => lows[k].add(highs[k]).add(folded[k])))
        })
    }
}
