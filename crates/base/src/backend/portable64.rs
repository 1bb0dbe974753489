//! Word operations for 64-bit CPUs.

use super::arith::Arith;

/// The portable 64-bit back end.
#[derive(Clone, Copy)]
pub struct Portable64;

impl Arith for Portable64 {
    const WIDE: bool = true;

    #[inline(always)]
    fn adc(a: u64, b: u64, carry: u64) -> (u64, u64) {
        let (sum, first) = a.overflowing_add(b);
        let (sum, second) = sum.overflowing_add(carry);
        (sum, u64::from(first | second))
    }

    #[inline(always)]
    fn sbb(a: u64, b: u64, borrow: u64) -> (u64, u64) {
        let (difference, first) = a.overflowing_sub(b);
        let (difference, second) = difference.overflowing_sub(borrow);
        (difference, u64::from(first | second))
    }

    #[inline(always)]
    fn mac(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
        let sum = u128::from(a).wrapping_mul(b.into()).wrapping_add(c.into()).wrapping_add(d.into());
        (sum as u64, (sum >> 64) as u64)
    }
}
