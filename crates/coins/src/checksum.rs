//! The 40-bit BCH codes of CashAddr and of descriptors, which differ only in their generators.

use bech32::Fe32;

/// The remainder so far, and the generator times 1, 2, 4, 8 and 16.
pub struct Bch(u64, &'static [u64; 5]);

impl Bch {
    pub fn new(generator: &'static [u64; 5]) -> Self {
        Bch(1, generator)
    }

    /// Takes the low five bits of `symbol`.
    pub fn push(&mut self, symbol: u8) {
        let (top, shifted) = (self.0 >> 35, (self.0 & ((1 << 35) - 1)) << 5 ^ u64::from(symbol & 31));
        self.0 = self.1.iter().zip(0..).fold(shifted, |sum, (term, bit)| sum ^ (term * (top >> bit & 1)));
    }

    /// The eight characters of the checksum, in lower case.
    pub fn finish(mut self) -> impl Iterator<Item = char> {
        (0..8).for_each(|_| self.push(0));
        let digit = move |i: u32| Fe32::try_from(((self.0 ^ 1) >> (5 * i)) as u8 & 31);
        (0..8).rev().flat_map(digit).map(Fe32::to_char)
    }
}
