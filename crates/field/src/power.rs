//! Square roots. As p ≡ 3 (mod 4), a root of x is x^((p + 1)/4), if x has one, and its inverse is x^((p − 3)/4).
//!
//! In binary both exponents start with 223 ones, a zero and 22 ones. Each function takes values of magnitude at most 2, and
//! interleaves their chains, so that each hides the others' latency.

use crate::lanes::Field;

/// x^((p + 1)/4) for each x, whose square is x or −x. The exponent ends in 00001100.
#[inline(always)]
pub fn sqrt_candidates<F: Field, const N: usize>(x: &[F; N]) -> [F; N] {
    let (head, x2) = &head(x);
    shift_in(&shift_in(head, 6, Some(x2)), 2, None)
}

/// x^((p − 3)/4) for each x. The exponent ends in 00001011.
#[inline(always)]
pub fn inverse_sqrt_candidates<F: Field, const N: usize>(x: &[F; N]) -> [F; N] {
    let (head, x2) = &head(x);
    shift_in(&shift_in(head, 5, Some(x)), 3, Some(x2))
}

/// x to the power of the exponents' common start, and `x2`. `xk` is x to the power of k ones.
#[inline(always)]
fn head<F: Field, const N: usize>(x: &[F; N]) -> ([F; N], [F; N]) {
    let x2 = shift_in(x, 1, Some(x));
    let x3 = shift_in(&x2, 1, Some(x));
    let x6 = shift_in(&x3, 3, Some(&x3));
    let x9 = shift_in(&x6, 3, Some(&x3));
    let x11 = shift_in(&x9, 2, Some(&x2));
    let x22 = shift_in(&x11, 11, Some(&x11));
    let x44 = shift_in(&x22, 22, Some(&x22));
    let x88 = shift_in(&x44, 44, Some(&x44));
    let x176 = shift_in(&x88, 88, Some(&x88));
    let x220 = shift_in(&x176, 44, Some(&x44));
    let x223 = shift_in(&x220, 3, Some(&x3));
    (shift_in(&x223, 23, Some(&x22)), x2)
}

/// Shifts the exponent left by `bits`, and adds that of `low`.
#[inline(always)]
fn shift_in<F: Field, const N: usize>(x: &[F; N], bits: usize, low: Option<&[F; N]>) -> [F; N] {
    F::enter(
        #[inline(always)]
        || {
            let mut x = *x;
            for _ in 0..bits {
                for x in &mut x {
                    x.assign(&x.square());
                }
            }
            if let Some(low) = low {
                for (x, low) in x.iter_mut().zip(low) {
                    x.assign(&x.mul(low));
                }
            }
            x
        },
    )
}
