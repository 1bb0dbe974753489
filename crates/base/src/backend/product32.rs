//! 32×32→64-bit products in constant time.
//!
//! Cortex-M3's `umull`, `umlal`, `smull` and `smlal` end early for small operands. Its 32-bit `mul` always takes one
//! cycle, so there a product is four of those, on 16-bit halves. Public values take the same way, so that a program
//! holds one copy of each formula.

use super::barrier::hide;

/// Whether the target is Cortex-M3.
pub const SHORT_PRODUCTS: bool = cfg!(fastk1_short_products);

/// a·b. Put a constant first: its zero halves then cost nothing.
#[cfg(any(feature = "force-backend", not(target_pointer_width = "64")))]
#[inline(always)]
pub fn product(a: u32, b: u32) -> u64 {
    if SHORT_PRODUCTS { by_halves(a, b) } else { u64::from(a).wrapping_mul(b.into()) }
}

/// a·b.
#[inline(always)]
pub fn signed_product(a: i32, b: i32) -> i64 {
    if SHORT_PRODUCTS { signed_by_halves(a, b) } else { i64::from(a).wrapping_mul(b.into()) }
}

#[inline(always)]
fn by_halves(a: u32, b: u32) -> u64 {
    // If the compiler knew that a short product cannot wrap, it would make it a long one again.
    let (b_low, b_high) = (hide((b & 0xffff) as isize) as u32, hide((b >> 16) as isize) as u32);
    let (a_low, a_high) = (a & 0xffff, a >> 16);
    let ends = u64::from(a_high.wrapping_mul(b_high)) << 32 | u64::from(a_low.wrapping_mul(b_low));
    let middles = [a_low.wrapping_mul(b_high), a_high.wrapping_mul(b_low)];
    ends.wrapping_add(u64::from(middles[0]) << 16).wrapping_add(u64::from(middles[1]) << 16)
}

/// Read as unsigned, a negative factor is 2^32 too large.
#[inline(always)]
fn signed_by_halves(a: i32, b: i32) -> i64 {
    let if_negative = |sign: i32, value: i32| hide((sign >> 31) as isize) as i32 & value;
    let excess = if_negative(a, b).wrapping_add(if_negative(b, a));
    (by_halves(a as u32, b as u32) as i64).wrapping_sub(i64::from(excess) << 32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_by_halves_equal_long_ones() {
        let halves = [0, 1, 0x7fff, 0x8000, 0x9e37, 0xfffe, 0xffff];
        let words = || halves.into_iter().flat_map(|high: u32| halves.map(|low| high << 16 | low));
        for (a, b) in words().flat_map(|a| words().map(move |b| (a, b))) {
            assert_eq!(by_halves(a, b), u64::from(a) * u64::from(b));
            assert_eq!(signed_by_halves(a as i32, b as i32), i64::from(a as i32) * i64::from(b as i32));
        }
    }
}
