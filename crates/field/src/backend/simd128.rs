//! Two 64-bit lanes in a WebAssembly vector.

use super::vector::{Vector, byte_places};
use crate::lanes::{Lanes, MAX_LANES, TableLimbs};
use core::arch::wasm32::*;
use fastk1_base::backend::limbs::Limbs;

/// The places of the bytes of each lane's low half.
const LOW_HALVES: u64 = 0x0b0a_0908_0302_0100;

/// A `v128`.
#[derive(Clone, Copy)]
pub(super) struct Simd128(v128);

impl Simd128 {
    #[inline(always)]
    fn new(a: u64, b: u64) -> Self {
        Simd128(u64x2(a, b))
    }

    /// WebAssembly has no stable inline assembly, so the barrier is a volatile read.
    #[inline(always)]
    fn hide(&self) -> Self {
        // SAFETY: a reference is valid for a read.
        Simd128(unsafe { core::ptr::read_volatile(&self.0) })
    }

    /// Each lane's low half, side by side.
    ///
    /// The compiler sees through a shuffle of words, and then makes some products `i64x2.mul`, which an engine builds from three.
    #[inline(always)]
    fn narrow(self) -> v128 {
        u8x16_swizzle(self.0, u64x2_splat(LOW_HALVES))
    }
}

impl Vector for Simd128 {
    const LANES: usize = 2;

    #[inline(never)]
    fn enter<R>(f: impl FnOnce() -> R) -> R {
        f()
    }

    #[inline(always)]
    fn load<'a>(mut f: impl FnMut(usize) -> &'a Limbs) -> [Self; 4] {
        let (a, b) = (f(0), f(1));
        [Self::new(a[0], b[0]), Self::new(a[1], b[1]), Self::new(a[2], b[2]), Self::new(a[3], b[3])]
    }

    /// A swizzle picks among 16 bytes, and gives zero past them. Inlined into a kernel, the loop would spill.
    #[inline(never)]
    fn lookup<const N: usize>(table: &[TableLimbs<N>; 4], &[a, b]: &[u32; MAX_LANES]) -> [Self; 4] {
        let mut places = Self::new(byte_places::<N>(a), byte_places::<N>(b)).hide().0;
        let mut found = [Self::splat(0); 4];
        for pair in 0..N / 2 {
            for (found, strip) in found.iter_mut().zip(table) {
                let [a, b] = strip.as_chunks().0[pair].map(u64::from_le_bytes);
                found.0 = v128_or(found.0, u8x16_swizzle(u64x2(a, b), places));
            }
            places = u8x16_sub(places, u8x16_splat(16));
        }
        found
    }

    #[inline(always)]
    fn store(self) -> [u64; MAX_LANES] {
        [u64x2_extract_lane::<0>(self.0), u64x2_extract_lane::<1>(self.0)]
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Simd128(u64x2_splat(word))
    }

    #[inline(always)]
    fn mask(lanes: Lanes) -> Self {
        let bits = u32x4(1, 1, 2, 2);
        Simd128(u32x4_eq(v128_and(Simd128(u32x4_splat(lanes.0)).hide().0, bits), bits)).hide()
    }

    #[inline(always)]
    fn index_mask(&[a, b]: &[u32; MAX_LANES], value: u32) -> Self {
        Simd128(u32x4_eq(u32x4(a, a, b, b), u32x4_splat(value))).hide()
    }

    #[inline(always)]
    fn odd_mask(self) -> Self {
        Simd128(i64x2_neg(self.and(Self::splat(1)).0)).hide()
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Simd128(v128_bitselect(yes.0, no.0, self.0))
    }

    #[inline(always)]
    fn add(self, b: Self) -> Self {
        Simd128(u64x2_add(self.0, b.0))
    }

    #[inline(always)]
    fn sub(self, b: Self) -> Self {
        Simd128(u64x2_sub(self.0, b.0))
    }

    #[inline(always)]
    fn mul(self, b: Self) -> Self {
        Simd128(u64x2_extmul_low_u32x4(self.narrow(), b.narrow()))
    }

    /// If the compiler saw the constant, or the swizzle of a value with one use, it would make the product `i64x2.mul`.
    #[inline(always)]
    fn times(word: u64) -> impl Fn(Self) -> Self {
        let (halves, word) = (Self::splat(LOW_HALVES).hide().0, Simd128(u32x4_splat(word as u32)).hide().0);
        move |value| Simd128(u64x2_extmul_low_u32x4(u8x16_swizzle(value.0, halves), word))
    }

    #[inline(always)]
    fn and(self, b: Self) -> Self {
        Simd128(v128_and(self.0, b.0))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Simd128(u64x2_shl(self.0, bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Simd128(u64x2_shr(self.0, bits))
    }

    #[inline(always)]
    fn join(self, high: Self, bits: u32) -> Self {
        Simd128(v128_or(self.0, high.shl(bits).0))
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
