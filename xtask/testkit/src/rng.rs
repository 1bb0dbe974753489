//! Repeatable inputs.

use crate::numbers;
use num_bigint::BigUint;

/// A seeded generator (SplitMix64) whose stream is the same on every platform. It is not for real keys.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// The stream that `seed` names.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// 64 uniform bits.
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A value in `0..bound`, with a bias below `bound` / 2⁶⁴.
    #[track_caller]
    pub fn below(&mut self, bound: usize) -> usize {
        assert!(bound > 0, "no value is below 0");
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// `N` uniform bytes.
    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        std::array::from_fn(|_| self.next_u64() as u8)
    }

    /// `len` uniform bytes.
    pub fn vec(&mut self, len: usize) -> Vec<u8> {
        (0..len).map(|_| self.next_u64() as u8).collect()
    }

    /// A uniform secret key: a value in `1..n`.
    pub fn secret(&mut self) -> [u8; 32] {
        let valid = 1u8.into()..numbers::n();
        loop {
            let bytes = self.bytes();
            if valid.contains(&numbers::from_bytes(&bytes)) {
                return bytes;
            }
        }
    }

    /// [`secret`](Self::secret) as a big integer.
    pub fn scalar(&mut self) -> BigUint {
        numbers::from_bytes(&self.secret())
    }

    /// One of the items.
    #[track_caller]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// Flips one bit.
    #[track_caller]
    pub fn flip_bit(&mut self, bytes: &mut [u8]) {
        let bit = self.below(8 * bytes.len());
        bytes[bit / 8] ^= 1 << (bit % 8);
    }

    /// 256 bits in long runs of zeros and ones, which may exceed n and p.
    ///
    /// A carry crosses a whole limb only when that limb is all ones, which uniform values never are.
    pub fn runs(&mut self) -> [u8; 32] {
        let mut bytes = [0; 32];
        let mut ones = self.below(2) == 1;
        let mut start = 0;
        while start < 256 {
            let longest = [4, 32, 64, 192][self.below(4)];
            let end = (start + 1 + self.below(longest)).min(256);
            for bit in start..end {
                bytes[bit / 8] |= u8::from(ones) << (7 - bit % 8);
            }
            (start, ones) = (end, !ones);
        }
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_splitmix64() {
        let mut rng = Rng::new(0);
        assert_eq!([rng.next_u64(), rng.next_u64()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }

    #[test]
    fn below_reaches_exactly_its_range() {
        let mut rng = Rng::new(1);
        let seen: std::collections::BTreeSet<_> = (0..200).map(|_| rng.below(5)).collect();
        assert!(seen.into_iter().eq(0..5));
    }

    #[test]
    fn runs_fill_and_empty_every_limb() {
        let mut rng = Rng::new(2);
        let values: Vec<_> = (0..200).map(|_| rng.runs()).collect();
        for limb in 0..4 {
            for pattern in [[0; 8], [0xff; 8]] {
                assert!(values.iter().any(|value| value[8 * limb..][..8] == pattern), "limb {limb}");
            }
        }
    }
}
