//! The 40-bit BCH codes of CashAddr and of descriptors, which differ only in their generators. They are
//! constant-time, as a descriptor may hold a private key.

use bech32::Fe32;
use fastk1_base::internal::Mask;
use fastk1_bip32::internal::ascii::is;

/// The remainder so far, and the generator times 1, 2, 4, 8 and 16.
pub struct Bch(u64, &'static [u64; 5]);

impl Bch {
    pub fn new(generator: &'static [u64; 5]) -> Self {
        Bch(1, generator)
    }

    /// Takes the low five bits of `symbol`.
    pub fn push(&mut self, symbol: u8) {
        let (top, shifted) = (self.0 >> 35, (self.0 & ((1 << 35) - 1)) << 5 ^ u64::from(symbol & 31));
        self.0 = self
            .1
            .iter()
            .zip(0..)
            .fold(shifted, |sum, (term, bit)| sum ^ (term & Mask::from_bit(top >> bit).word()));
    }

    /// The eight characters of the checksum, in lower case.
    pub fn finish(mut self) -> impl Iterator<Item = char> {
        (0..8).for_each(|_| self.push(0));
        (0..8).rev().map(move |i| {
            let symbol = (self.0 ^ 1) >> (5 * i) & 31;
            let choose =
                |chosen, digit: Fe32| is(symbol, digit.to_u8()).select(digit.to_char().into(), chosen);
            char::from(Fe32::iter_alpha().fold(0, choose) as u8)
        })
    }
}
