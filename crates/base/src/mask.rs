//! Secret truth values.

use crate::backend::barrier::{declassify, hide};
use core::ops::{BitAnd, BitOr, BitXor, Not};
use subtle::Choice;

/// A truth value as a word of all ones or all zeros.
///
/// Every mask passes through an optimisation barrier when it is made. The compiler therefore cannot know that
/// it has only two values, and cannot turn a selection into a branch.
#[derive(Clone, Copy)]
pub struct Mask(u64);

impl Mask {
    /// Whether the lowest bit is set. The barrier comes after that bit, so never make it by comparing: see [`Self::is_less`].
    #[inline(always)]
    pub fn from_bit(word: u64) -> Self {
        // If LLVM sees a comparison in the bit, it negates it with WebAssembly's `select`, which an engine may make a branch.
        let word = if cfg!(target_family = "wasm") { hide(word as isize) } else { word as isize };
        Mask(hide((word & 1).wrapping_neg()) as u64)
    }

    /// Whether the word is zero.
    #[inline(always)]
    pub fn is_zero(word: u64) -> Self {
        // LLVM knows the formula below as a comparison, which is a branch on Cortex-M0. Hiding one operand
        // keeps it arithmetic.
        if cfg!(target_pointer_width = "32") {
            let half = (word | word >> 32) as isize;
            return Self::from_bit(((!half & hide(half.wrapping_sub(1))) >> 31) as u64);
        }
        Self::from_bit((!word & word.wrapping_sub(1)) >> 63)
    }

    /// Whether a < b, for numbers below 2^63.
    #[inline(always)]
    pub fn is_less(a: u64, b: u64) -> Self {
        // If LLVM knows that both are small, it sees the borrow as a comparison, which is a branch on Cortex-M0.
        let [low, high] = [a as u32, (a >> 32) as u32].map(|half| u64::from(hide(half as isize) as u32));
        Self::from_bit((high << 32 | low).wrapping_sub(b) >> 63)
    }

    /// All ones or all zeros.
    #[inline(always)]
    pub fn word(self) -> u64 {
        self.0
    }

    /// 1 or 0.
    #[inline(always)]
    pub fn bit(self) -> u64 {
        self.0 & 1
    }

    /// `yes` if the mask is set, otherwise `no`.
    #[inline(always)]
    pub fn select(self, yes: u64, no: u64) -> u64 {
        no ^ (self.0 & (yes ^ no))
    }

    /// Makes the value public, so that code may branch on it.
    #[inline(always)]
    pub fn declassify(self) -> bool {
        declassify(self.0) != 0
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl $trait for Mask {
            type Output = Mask;
            #[inline(always)]
            fn $method(self, other: Mask) -> Mask {
                Mask(self.0.$method(other.0))
            }
        }
    };
}
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Not for Mask {
    type Output = Mask;
    #[inline(always)]
    fn not(self) -> Mask {
        Mask(!self.0)
    }
}

impl From<Choice> for Mask {
    #[inline]
    fn from(choice: Choice) -> Mask {
        Mask::from_bit(choice.unwrap_u8().into())
    }
}

impl From<Mask> for Choice {
    #[inline]
    fn from(mask: Mask) -> Choice {
        Choice::from(mask.bit() as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_less_orders_numbers_across_both_halves_of_a_word() {
        let numbers =
            [0, 1, 255, (1 << 31) - 1, 1 << 31, (1 << 32) - 1, 1 << 32, (1 << 32) + 1, (1 << 63) - 1];
        for (a, b) in numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))) {
            assert_eq!(Mask::is_less(a, b).word(), if a < b { !0 } else { 0 }, "{a} < {b}");
        }
    }
}
