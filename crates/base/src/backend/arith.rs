//! 256-bit integer arithmetic, written once on three word operations.

use super::barrier::{Spreader, hide};
use crate::backend::limbs::Limbs;
use crate::frame::through_pointer;
use crate::mask::Mask;

/// A *strip*: one 64-bit little-endian limb of each of a table's `N` entries. `N` is a power of two from 4 to 32, or
/// [`LONG_STRIP`].
pub type TableLimbs<const N: usize> = [[u8; 8]; N];

/// The number of entries in a *long* strip, which only a back end of four or more lanes reads. Each 64 bytes of it hold
/// the low 32 bits of eight limbs, and then their high 32 bits.
pub const LONG_STRIP: usize = 128;

/// An integer back end. It supplies the word operations, and may replace the rest with assembly.
///
/// Every method takes the same time for all inputs. A carry or borrow is 0 or 1. The `_fold` methods work
/// modulo 2^256 − c, for c < 2^62, on any operands below 2^256, and return some such representative.
pub trait Arith: Copy {
    /// Whether the back end has 64×64→128-bit products.
    const WIDE: bool;

    /// a + b + carry, and the carry out.
    fn adc(a: u64, b: u64, carry: u64) -> (u64, u64);

    /// a − b − borrow, and the borrow out.
    fn sbb(a: u64, b: u64, borrow: u64) -> (u64, u64);

    /// The low and high words of a·b + c + d, which cannot overflow.
    fn mac(a: u64, b: u64, c: u64, d: u64) -> (u64, u64);

    /// Calls `f` in a function of its own, compiled with the back end's CPU features. Mark the closure
    /// `#[inline(always)]`, or its body is compiled without them.
    #[inline(never)]
    fn enter<R>(f: impl FnOnce() -> R) -> R {
        f()
    }

    /// Calls `f` as `through_pointer` does, or else, where its copies would fill a microcontroller, in one function that
    /// all of them share. Mark the closure `#[inline(always)]`.
    #[inline(always)]
    fn shared<R>(f: impl FnOnce() -> R) -> R {
        through_pointer(f)
    }

    /// Entry `index` of a table that is stored limb by limb. Reads every entry.
    #[inline(always)]
    fn lookup<const N: usize>(table: &[TableLimbs<N>; 4], index: u32) -> Limbs {
        let limb = |i: usize, entry: usize| u64::from_le_bytes(table[i][entry]);
        Self::choose::<N>(|entry| [limb(0, entry), limb(1, entry), limb(2, entry), limb(3, entry)], index)
    }

    /// `option(index)`, for an index below `N`. Reads all the options.
    #[inline(always)]
    fn choose<const N: usize>(option: impl Fn(usize) -> Limbs, index: u32) -> Limbs {
        // If the compiler knew that the index is not negative, it could see the sign below as a comparison.
        let (mut chosen, index, spread) = ([0; 4], hide(index as isize), Spreader::new());
        for i in 0..N {
            let wanted = spread.sign((i as isize ^ index).wrapping_sub(1)) as u64;
            for (chosen, limb) in chosen.iter_mut().zip(option(i)) {
                *chosen |= limb & wanted;
            }
        }
        chosen
    }

    /// a + b, and the carry.
    #[inline(always)]
    fn add(a: &Limbs, b: &Limbs) -> (Limbs, u64) {
        let (mut sum, mut carry) = ([0; 4], 0);
        for i in 0..4 {
            (sum[i], carry) = Self::adc(a[i], b[i], carry);
        }
        (sum, carry)
    }

    /// a − b, and the borrow.
    #[inline(always)]
    fn sub(a: &Limbs, b: &Limbs) -> (Limbs, u64) {
        let (mut difference, mut borrow) = ([0; 4], 0);
        for i in 0..4 {
            (difference[i], borrow) = Self::sbb(a[i], b[i], borrow);
        }
        (difference, borrow)
    }

    /// The low limbs and the top word of a·b.
    #[inline(always)]
    fn mul_row(a: u64, b: &Limbs) -> (Limbs, u64) {
        Self::mul_add_row(a, b, &[0; 4])
    }

    /// The low limbs and the top word of a·b + c.
    #[inline(always)]
    fn mul_add_row(a: u64, b: &Limbs, c: &Limbs) -> (Limbs, u64) {
        let (mut low, mut top) = ([0; 4], 0);
        for i in 0..4 {
            (low[i], top) = Self::mac(a, b[i], c[i], top);
        }
        (low, top)
    }

    /// The low and high halves of a·b.
    #[inline(always)]
    fn mul_wide(a: &Limbs, b: &Limbs) -> (Limbs, Limbs) {
        schoolbook::<Self>(a, b)
    }

    /// The low and high halves of a²: twice the cross products, plus the limbs' squares.
    #[inline(always)]
    fn square_wide(a: &Limbs) -> (Limbs, Limbs) {
        let mut cross = [0; 8];
        for i in 0..3 {
            for j in i + 1..4 {
                (cross[i + j], cross[i + 4]) = Self::mac(a[i], a[j], cross[i + j], cross[i + 4]);
            }
        }
        let (mut r, mut carry) = ([0; 8], 0);
        for i in 0..4 {
            let (low, high) = Self::mac(a[i], a[i], 0, 0);
            let below = if i == 0 { 0 } else { cross[2 * i - 1] >> 63 };
            (r[2 * i], carry) = Self::adc(low, cross[2 * i] << 1 | below, carry);
            (r[2 * i + 1], carry) = Self::adc(high, cross[2 * i + 1] << 1 | cross[2 * i] >> 63, carry);
        }
        ([r[0], r[1], r[2], r[3]], [r[4], r[5], r[6], r[7]])
    }

    /// `STEPS` divsteps (see `safegcd`) on an odd f and on g, where `zeta` is −δ − 1/2. No sum may overflow.
    #[inline(always)]
    fn divsteps<const STEPS: usize>(zeta: &mut isize, mut f: i64, mut g: i64) -> [i64; 2] {
        let spread = Spreader::new();
        let mut odd = spread.bit(g as isize, 0);
        for _ in 0..STEPS {
            let positive = spread.sign(*zeta);
            let swap = positive & odd;
            let sum = g.wrapping_add((f ^ positive as i64).wrapping_sub(positive as i64) & odd as i64);
            f ^= (f ^ g) & swap as i64;
            // The parity does not wait for the halving.
            (g, odd) = (sum >> 1, spread.bit(sum as isize, 1));
            *zeta = (*zeta ^ swap).wrapping_sub(1);
        }
        [f, g]
    }

    /// a + top·2^256.
    #[inline(always)]
    fn top_fold(a: &Limbs, top: u64, c: u64) -> Limbs {
        let (low, high) = Self::mac(top, c, 0, 0);
        let (mut r, carry) = Self::add(a, &[low, high, 0, 0]);
        // After a carry r < 2^126, so adding c ends in the second limb.
        let (r0, carry) = Self::adc(r[0], Mask::from_bit(carry).word() & c, 0);
        (r[0], r[1]) = (r0, r[1].wrapping_add(carry));
        r
    }

    /// a + b.
    #[inline(always)]
    fn add_fold(a: &Limbs, b: &Limbs, c: u64) -> Limbs {
        let (r, carry) = Self::add(a, b);
        let (mut r, carry) = Self::add(&r, &[Mask::from_bit(carry).word() & c, 0, 0, 0]);
        // After a second carry r < c, so adding c ends in the first limb.
        r[0] = r[0].wrapping_add(Mask::from_bit(carry).word() & c);
        r
    }

    /// a − b.
    #[inline(always)]
    fn sub_fold(a: &Limbs, b: &Limbs, c: u64) -> Limbs {
        let (r, borrow) = Self::sub(a, b);
        let (mut r, borrow) = Self::sub(&r, &[Mask::from_bit(borrow).word() & c, 0, 0, 0]);
        // After a second borrow r ≥ 2^256 − c, so subtracting c ends in the first limb.
        r[0] = r[0].wrapping_sub(Mask::from_bit(borrow).word() & c);
        r
    }
}

/// The low and high halves of a·b, row by row.
#[inline(always)]
pub fn schoolbook<A: Arith>(a: &Limbs, b: &Limbs) -> (Limbs, Limbs) {
    let ([r0, r1, r2, r3], r4) = A::mul_row(a[0], b);
    let ([r1, r2, r3, r4], r5) = A::mul_add_row(a[1], b, &[r1, r2, r3, r4]);
    let ([r2, r3, r4, r5], r6) = A::mul_add_row(a[2], b, &[r2, r3, r4, r5]);
    let ([r3, r4, r5, r6], r7) = A::mul_add_row(a[3], b, &[r3, r4, r5, r6]);
    ([r0, r1, r2, r3], [r4, r5, r6, r7])
}
