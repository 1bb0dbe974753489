//! One 64-bit lane in a plain word, for single operations in WebAssembly, and for the digits of any single operation.
//!
//! WebAssembly has 64-bit sums and products but no carry flag, so four full limbs spend most of their time on
//! carries. Nine limbs of 29 bits need almost none.

use super::vector::Vector;
use crate::lanes::{Lanes, MAX_LANES, TableLimbs};
use fastk1_base::backend::limbs::Limbs;
use fastk1_base::backend::{Arith, LONG_STRIP, Mask, Native};

/// A `u64`.
#[derive(Clone, Copy)]
pub(super) struct Word(pub u64);

impl Vector for Word {
    const LANES: usize = 1;

    #[inline(never)]
    fn enter<R>(f: impl FnOnce() -> R) -> R {
        f()
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Word(word)
    }

    #[inline(always)]
    fn load<'a>(mut f: impl FnMut(usize) -> &'a Limbs) -> [Self; 4] {
        f(0).map(Word)
    }

    #[inline(always)]
    fn store(self) -> [u64; MAX_LANES] {
        [self.0; MAX_LANES]
    }

    #[inline(always)]
    fn lookup<const N: usize>(table: &[TableLimbs<N>; 4], index: &[u32; MAX_LANES]) -> [Self; 4] {
        assert!(N != LONG_STRIP);
        Self::enter(|| Native::lookup(table, index[0])).map(Word)
    }

    #[inline(always)]
    fn mask(lanes: Lanes) -> Self {
        Word(Mask::from_bit(lanes.0.into()).word())
    }

    #[inline(always)]
    fn index_mask(index: &[u32; MAX_LANES], value: u32) -> Self {
        Word(Mask::is_zero((index[0] ^ value).into()).word())
    }

    #[inline(always)]
    fn odd_mask(self) -> Self {
        Word(Mask::from_bit(self.0).word())
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Word(no.0 ^ (self.0 & (yes.0 ^ no.0)))
    }

    #[inline(always)]
    fn add(self, b: Self) -> Self {
        Word(self.0.wrapping_add(b.0))
    }

    #[inline(always)]
    fn sub(self, b: Self) -> Self {
        Word(self.0.wrapping_sub(b.0))
    }

    #[inline(always)]
    fn mul(self, b: Self) -> Self {
        Word(self.0.wrapping_mul(b.0))
    }

    #[inline(always)]
    fn and(self, b: Self) -> Self {
        Word(self.0 & b.0)
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Word(self.0 << bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Word(self.0 >> bits)
    }

    #[inline(always)]
    fn join(self, high: Self, bits: u32) -> Self {
        Word(self.0 | high.0 << bits)
    }

    #[inline(always)]
    fn pin(self) -> Self {
        self
    }

    #[inline(always)]
    fn fetch(&self) -> Self {
        *self
    }
}
