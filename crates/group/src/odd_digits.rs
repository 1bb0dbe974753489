//! Signed digits that are all odd, so that none is zero and a table holds odd multiples alone.

use fastk1_base::backend::limbs::{self, Limbs};
use fastk1_base::backend::{Arith, Mask, Native};
use fastk1_scalar::Scalar;
use fastk1_scalar::backend::{BITS, N};

/// A scalar as Σ dᵢ·2^(W·i), each dᵢ odd and within ±(2^W − 1). Constant-time.
///
/// One of k and n − k is odd. Read each bit of an odd number, from the second upward and with a 1 on top, as ±1
/// one place lower: the value stays the same. To negate it, flip every place. A digit is W such places.
///
/// The words hold the places, with 1 for +1. There are seven, so that any digit starts in the first of four.
#[derive(Clone, Copy, Default)]
pub struct OddDigits<const W: usize>([u64; 7]);

impl<const W: usize> zeroize::DefaultIsZeroes for OddDigits<W> {}

impl<const W: usize> OddDigits<W> {
    /// How many digits a scalar has.
    pub const COUNT: usize = BITS.div_ceil(W);

    /// Recodes a scalar.
    #[inline]
    pub fn new(k: &Scalar) -> Self {
        Self::with_places(k, W * Self::COUNT)
    }

    /// Recodes a scalar into `total` places: at least as many as the order has bits, and at most 320.
    #[inline(always)]
    pub fn with_places(k: &Scalar, total: usize) -> Self {
        let even = !Mask::from_bit(k.limbs()[0]);
        let [a, b, c, d] = limbs::halve(&limbs::select(even, &Native::sub(&N, k.limbs()).0, k.limbs()));
        let mut words = [a, b, c, d, 0, 0, 0];
        words[(total - 1) / 64] |= 1 << ((total - 1) % 64);
        for word in &mut words[..5] {
            *word ^= even.word();
        }
        OddDigits(words)
    }

    /// The words from the one that has place `start` < 256, and where that is in the first of them.
    #[inline(always)]
    pub fn words_from(&self, start: usize) -> (&Limbs, u32) {
        (self.0[start / 64..].first_chunk().expect("the place is below 256"), start as u32 % 64)
    }

    /// The `count` < 64 places from `start` < 256.
    #[inline(always)]
    pub fn places(&self, start: usize, count: usize) -> u64 {
        let (words, shift) = self.words_from(start);
        limbs::bits(words, shift as usize, count)
    }

    /// (|dᵢ| − 1)/2, and whether dᵢ is negative.
    #[inline(always)]
    pub fn digit(&self, i: usize) -> (u32, Mask) {
        let places = self.places(W * i, W);
        let negative = Mask::from_bit(!places >> (W - 1));
        (((places ^ negative.word()) & ((1 << (W - 1)) - 1)) as u32, negative)
    }
}
