//! x86-64 assembly. `mulx` leaves the flags alone, and `adcx` and `adox` each use one flag, so two carry chains
//! run side by side. Each block works on registers only, and replaces the [`Arith`] method of the same name.

use super::arith::{Arith, TableLimbs};
use super::avx2_tables;
use super::portable64::Portable64;
use crate::backend::limbs::Limbs;
use core::arch::asm;

/// The ADX back end. [`run`](super::run) alone names it, after checking for ADX, BMI1, BMI2 and AVX2.
#[derive(Clone, Copy)]
pub(super) struct Adx;

/// a ± b, then ∓2^256 folded back as ±c, twice.
macro_rules! fold_twice {
    ($first:literal, $next:literal, $a:expr, $b:expr, $c:expr) => {{
        let (mut r, b) = (*$a, $b);
        // SAFETY: plain x86-64 instructions on the declared registers.
        unsafe {
            asm!(
                concat!($first, " {r0}, {t}"),
                concat!($next, " {r1}, {b1}"),
                concat!($next, " {r2}, {b2}"),
                concat!($next, " {r3}, {b3}"),
                "mov {t:e}, 0",
                "cmovc {t}, {c}",
                concat!($first, " {r0}, {t}"),
                concat!($next, " {r1}, 0"),
                concat!($next, " {r2}, 0"),
                concat!($next, " {r3}, 0"),
                "mov {t:e}, 0",
                "cmovc {t}, {c}",
                concat!($first, " {r0}, {t}"),
                r0 = inout(reg) r[0], r1 = inout(reg) r[1], r2 = inout(reg) r[2], r3 = inout(reg) r[3],
                t = inout(reg) b[0] => _, b1 = in(reg) b[1], b2 = in(reg) b[2], b3 = in(reg) b[3], c = in(reg) $c,
                options(pure, nomem, nostack),
            );
        }
        r
    }};
}

impl Arith for Adx {
    const WIDE: bool = true;

    #[inline(always)]
    fn adc(a: u64, b: u64, carry: u64) -> (u64, u64) {
        Portable64::adc(a, b, carry)
    }

    #[inline(always)]
    fn sbb(a: u64, b: u64, borrow: u64) -> (u64, u64) {
        Portable64::sbb(a, b, borrow)
    }

    #[inline(always)]
    fn mac(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
        Portable64::mac(a, b, c, d)
    }

    #[inline(always)]
    fn enter<R>(f: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "adx,bmi1,bmi2,avx2")]
        fn with_features<R>(f: impl FnOnce() -> R) -> R {
            f()
        }
        // SAFETY: the type proves that the CPU has these features.
        unsafe { with_features(f) }
    }

    #[inline(always)]
    fn lookup<const N: usize>(table: &[TableLimbs<N>; 4], index: u32) -> Limbs {
        // SAFETY: the type proves that the CPU has AVX2.
        unsafe { avx2_tables::lookup(table, index) }
    }

    #[inline(always)]
    fn choose<const N: usize>(option: impl Fn(usize) -> Limbs, index: u32) -> Limbs {
        // SAFETY: the type proves that the CPU has AVX2.
        unsafe { avx2_tables::choose::<N>(option, index) }
    }

    #[inline(always)]
    fn mul_row(a: u64, b: &Limbs) -> (Limbs, u64) {
        let mut r = [0; 4];
        let top;
        // SAFETY: the type proves that the CPU has BMI2, and only the declared registers change.
        unsafe {
            asm!(
                "mulx {r1}, {r0}, {b0}",
                "mulx {r2}, {low}, {b1}",
                "add {r1}, {low}",
                "mulx {r3}, {low}, {b2}",
                "adc {r2}, {low}",
                "mulx rdx, {low}, {b3}",
                "adc {r3}, {low}",
                "adc rdx, 0",
                inout("rdx") a => top, low = out(reg) _,
                b0 = in(reg) b[0], b1 = in(reg) b[1], b2 = in(reg) b[2], b3 = in(reg) b[3],
                r0 = out(reg) r[0], r1 = out(reg) r[1], r2 = out(reg) r[2], r3 = out(reg) r[3],
                options(pure, nomem, nostack),
            );
        }
        (r, top)
    }

    #[inline(always)]
    fn mul_add_row(a: u64, b: &Limbs, c: &Limbs) -> (Limbs, u64) {
        let mut r = *c;
        let top;
        // SAFETY: the type proves that the CPU has ADX and BMI2, and only the declared registers change.
        unsafe {
            asm!(
                "xor {top:e}, {top:e}", // clears both flags too
                "mulx {high}, {low}, {b0}",
                "adox {r0}, {low}",
                "adcx {r1}, {high}",
                "mulx {high}, {low}, {b1}",
                "adox {r1}, {low}",
                "adcx {r2}, {high}",
                "mulx {high}, {low}, {b2}",
                "adox {r2}, {low}",
                "adcx {r3}, {high}",
                "mulx {high}, {low}, {b3}",
                "adox {r3}, {low}",
                "adcx {high}, {top}",
                "adox {top}, {high}",
                in("rdx") a, low = out(reg) _, high = out(reg) _, top = out(reg) top,
                b0 = in(reg) b[0], b1 = in(reg) b[1], b2 = in(reg) b[2], b3 = in(reg) b[3],
                r0 = inout(reg) r[0], r1 = inout(reg) r[1], r2 = inout(reg) r[2], r3 = inout(reg) r[3],
                options(pure, nomem, nostack),
            );
        }
        (r, top)
    }

    #[inline(always)]
    fn square_wide(a: &Limbs) -> (Limbs, Limbs) {
        let (r0, r1, r2, r3, r4, r5, r6, r7);
        // SAFETY: the type proves that the CPU has ADX and BMI2, and only the declared registers change.
        unsafe {
            asm!(
                // The cross products, in r1 to r6.
                "mov rdx, {a0}",
                "mulx {r2}, {r1}, {a1}",
                "mulx {r3}, {t}, {a2}",
                "add {r2}, {t}",
                "mulx {r4}, {t}, {a3}",
                "adc {r3}, {t}",
                "mov rdx, {a3}",
                "mulx {r5}, {t}, {a1}",
                "adc {r4}, {t}",
                "mulx {r6}, {t}, {a2}",
                "adc {r5}, {t}",
                "adc {r6}, 0",
                "mov rdx, {a1}",
                "mulx rdx, {t}, {a2}",
                "add {r3}, {t}",
                "adc {r4}, rdx",
                "adc {r5}, 0",
                "adc {r6}, 0",
                // The carry flag doubles them while the overflow flag adds the squares.
                "xor {t:e}, {t:e}",
                "mov rdx, {a0}",
                "mulx {t}, {a0}, rdx",
                "adcx {r1}, {r1}",
                "adox {r1}, {t}",
                "mov rdx, {a1}",
                "mulx {a1}, {t}, rdx",
                "adcx {r2}, {r2}",
                "adox {r2}, {t}",
                "adcx {r3}, {r3}",
                "adox {r3}, {a1}",
                "mov rdx, {a2}",
                "mulx {a2}, {t}, rdx",
                "adcx {r4}, {r4}",
                "adox {r4}, {t}",
                "adcx {r5}, {r5}",
                "adox {r5}, {a2}",
                "mov rdx, {a3}",
                "mulx {a3}, {t}, rdx",
                "adcx {r6}, {r6}",
                "adox {r6}, {t}",
                "mov {t:e}, 0",
                "adcx {a3}, {t}",
                "adox {a3}, {t}",
                a0 = inout(reg) a[0] => r0, a1 = inout(reg) a[1] => _, a2 = inout(reg) a[2] => _,
                a3 = inout(reg) a[3] => r7, out("rdx") _, t = out(reg) _,
                r1 = out(reg) r1, r2 = out(reg) r2, r3 = out(reg) r3,
                r4 = out(reg) r4, r5 = out(reg) r5, r6 = out(reg) r6,
                options(pure, nomem, nostack),
            );
        }
        ([r0, r1, r2, r3], [r4, r5, r6, r7])
    }

    #[inline(always)]
    fn divsteps<const STEPS: usize>(zeta: &mut isize, mut f: i64, mut g: i64) -> [i64; 2] {
        // On x32 an `isize` would fill only half of its register.
        let mut wide = *zeta as i64;
        // SAFETY: plain x86-64 instructions on the declared registers.
        unsafe {
            asm!(
                ".rept {steps}",
                // h is −f if δ > 0, and f if not.
                "mov {h}, {f}",
                "neg {h}",
                "mov {positive}, {zeta}",
                "shr {positive}, 63",
                "cmovz {h}, {f}",
                "add {h}, {g}",
                // The next zeta, without a swap and with one.
                "mov {other}, -2",
                "sub {other}, {zeta}",
                "dec {zeta}",
                "test {g}, {positive}",
                "cmovnz {zeta}, {other}",
                "cmovnz {f}, {g}",
                "test {g:l}, 1",
                "cmovnz {g}, {h}",
                "sar {g}, 1",
                ".endr",
                steps = const STEPS, zeta = inout(reg) wide, f = inout(reg) f, g = inout(reg) g,
                h = out(reg) _, positive = out(reg) _, other = out(reg) _,
                options(pure, nomem, nostack),
            );
        }
        *zeta = wide as isize;
        [f, g]
    }

    #[inline(always)]
    fn top_fold(a: &Limbs, top: u64, c: u64) -> Limbs {
        let mut r = *a;
        // SAFETY: the type proves that the CPU has BMI2, and only the declared registers change.
        unsafe {
            asm!(
                "mulx {high}, {t}, {t}",
                "add {r0}, {t}",
                "adc {r1}, {high}",
                "adc {r2}, 0",
                "adc {r3}, 0",
                "mov {t:e}, 0",
                "cmovc {t}, rdx",
                "add {r0}, {t}",
                "adc {r1}, 0",
                in("rdx") c, t = inout(reg) top => _, high = out(reg) _,
                r0 = inout(reg) r[0], r1 = inout(reg) r[1], r2 = inout(reg) r[2], r3 = inout(reg) r[3],
                options(pure, nomem, nostack),
            );
        }
        r
    }

    #[inline(always)]
    fn add_fold(a: &Limbs, b: &Limbs, c: u64) -> Limbs {
        fold_twice!("add", "adc", a, b, c)
    }

    #[inline(always)]
    fn sub_fold(a: &Limbs, b: &Limbs, c: u64) -> Limbs {
        fold_twice!("sub", "sbb", a, b, c)
    }
}
