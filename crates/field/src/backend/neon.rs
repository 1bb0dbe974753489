//! Two 64-bit lanes in a NEON register.

use super::vector::{Vector, byte_places};
use crate::lanes::{Lanes, MAX_LANES, TableLimbs};
use core::arch::aarch64::*;
use core::arch::asm;
use core::mem::transmute;
use fastk1_base::backend::limbs::Limbs;

/// A NEON register.
#[derive(Clone, Copy)]
pub(super) struct Neon(uint64x2_t);

/// Wraps NEON intrinsics that work on registers alone.
macro_rules! neon {
    ($expression:expr) => {
        // SAFETY: this module is compiled only for targets that have NEON.
        Neon(unsafe { $expression })
    };
}

impl Neon {
    #[inline(always)]
    fn new(a: u64, b: u64) -> Self {
        neon!(vcombine_u64(vcreate_u64(a), vcreate_u64(b)))
    }

    #[inline(always)]
    fn hide(mut self) -> Self {
        // SAFETY: the assembly is a comment.
        unsafe { asm!("/* {0:v} */", inout(vreg) self.0, options(pure, nomem, nostack, preserves_flags)) };
        self
    }

    /// The bytes of a strip at the places `self`. `tbx` picks among 64 bytes without touching memory, and leaves
    /// a byte alone if its place is past them.
    #[inline(always)]
    fn pick<const N: usize>(self, strip: &TableLimbs<N>) -> Self {
        let mut found = Self::splat(0);
        for group in 0..N.div_ceil(8) {
            let (mut entries, count) = ([[0; 8]; 8], N.min(8));
            entries[..count].copy_from_slice(&strip[8 * group..][..count]);
            // SAFETY: both types are 64 plain bytes.
            let [a, b, c, d] = unsafe { transmute::<[[u8; 8]; 8], [uint8x16_t; 4]>(entries) };
            found = neon!({
                let places = vsubq_u8(vreinterpretq_u8_u64(self.0), vdupq_n_u8(64 * group as u8));
                vreinterpretq_u64_u8(vqtbx4q_u8(
                    vreinterpretq_u8_u64(found.0),
                    uint8x16x4_t(a, b, c, d),
                    places,
                ))
            });
        }
        found
    }
}

impl Vector for Neon {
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

    #[inline(always)]
    fn lookup<const N: usize>(table: &[TableLimbs<N>; 4], &[a, b]: &[u32; MAX_LANES]) -> [Self; 4] {
        let places = Self::new(byte_places::<N>(a), byte_places::<N>(b)).hide();
        [places.pick(&table[0]), places.pick(&table[1]), places.pick(&table[2]), places.pick(&table[3])]
    }

    #[inline(always)]
    fn store(self) -> [u64; MAX_LANES] {
        // SAFETY: both types are 16 plain bytes.
        unsafe { transmute::<uint64x2_t, [u64; 2]>(self.0) }
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        neon!(vdupq_n_u64(word))
    }

    #[inline(always)]
    fn mask(lanes: Lanes) -> Self {
        neon!(vtstq_u64(Self::splat(lanes.0.into()).0, Self::new(1, 2).0)).hide()
    }

    #[inline(always)]
    fn index_mask(&[a, b]: &[u32; MAX_LANES], value: u32) -> Self {
        neon!(vceqq_u64(Self::new(a.into(), b.into()).0, Self::splat(value.into()).0)).hide()
    }

    #[inline(always)]
    fn odd_mask(self) -> Self {
        neon!(vtstq_u64(self.0, Self::splat(1).0)).hide()
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        neon!(vbslq_u64(self.0, yes.0, no.0))
    }

    #[inline(always)]
    fn add(self, b: Self) -> Self {
        neon!(vaddq_u64(self.0, b.0))
    }

    #[inline(always)]
    fn sub(self, b: Self) -> Self {
        neon!(vsubq_u64(self.0, b.0))
    }

    #[inline(always)]
    fn mul(self, b: Self) -> Self {
        neon!(vmull_u32(vmovn_u64(self.0), vmovn_u64(b.0)))
    }

    #[inline(always)]
    fn and(self, b: Self) -> Self {
        neon!(vandq_u64(self.0, b.0))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        neon!(vshlq_u64(self.0, vdupq_n_s64(bits.into())))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        neon!(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))))
    }

    #[inline(always)]
    fn join(self, high: Self, bits: u32) -> Self {
        neon!(vorrq_u64(self.0, high.shl(bits).0))
    }

    #[inline(always)]
    fn pin(self) -> Self {
        self.hide()
    }

    #[inline(always)]
    fn fetch(&self) -> Self {
        // With 32 registers, a limb is better narrowed once and kept.
        *self
    }
}
