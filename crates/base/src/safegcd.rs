//! Modular inversion by divsteps (Bernstein and Yang, "Fast constant-time gcd computation and modular
//! inversion", 2019).
//!
//! A divstep maps (δ, f, g), with f odd, to (1 − δ, g, (g − f)/2) if δ > 0 and g is odd, and otherwise to
//! (1 + δ, f, (g + (g mod 2)·f)/2). From (f, g) = (m, x) it reaches g = 0 and f = ±1. The same linear steps on
//! (d, e) = (0, 1), modulo m, keep d·x ≡ f, so ±d is the inverse. The next k steps depend only on the low k bits
//! of f and g: a round finds their matrix on one word, then applies it to the long numbers.
//!
//! With δ = 1/2 at the start, 590 steps suffice for any 256-bit input (Wuille's bound, which libsecp256k1 also
//! uses). The constant-time form runs 600.

use crate::backend::arith::Arith;
use crate::backend::barrier::hide;
use crate::backend::product32::signed_product;
use crate::backend::{Job, run};
use crate::limbs::{self, Limbs};
use core::marker::PhantomData;

/// An odd prime below 2^256.
pub trait Modulus {
    /// Its value.
    const VALUE: Limbs;
}

/// 1/x mod M, or 0 for 0, for x < M. Constant-time.
pub fn invert<M: Modulus>(x: &Limbs) -> Limbs {
    run(Inversion::<M, false>(x, PhantomData))
}

/// 1/x mod M, or 0 for 0, for a public x < M.
pub fn invert_vartime<M: Modulus>(x: &Limbs) -> Limbs {
    run(Inversion::<M, true>(x, PhantomData))
}

struct Inversion<'a, M, const VARTIME: bool>(&'a Limbs, PhantomData<M>);

impl<M: Modulus, const VARTIME: bool> Job for Inversion<'_, M, VARTIME> {
    type Output = Limbs;

    #[inline(always)]
    fn run<A: Arith>(self) -> Limbs {
        match (A::WIDE, VARTIME) {
            (true, false) => wide::invert::<M>(self.0),
            (true, true) => wide::invert_vartime::<M>(self.0),
            (false, false) => narrow::invert::<M>(self.0),
            (false, true) => narrow::invert_vartime::<M>(self.0),
        }
    }
}

/// The steps that [`packed_steps`] takes.
const PACKED: usize = 15;

/// All ones if `word` is negative, as a value that the compiler cannot reason about.
#[inline(always)]
fn sign(word: isize) -> isize {
    hide(word >> (isize::BITS - 1))
}

/// Takes 15 divsteps from the low bits of f and g, and returns 2^15 times their matrix. `zeta` is −δ − 1/2.
///
/// A row of the matrix changes exactly as f or g does, so each rides in the same word, at bits 20 and 40. All
/// three fields stay within ±2^16.
#[inline(always)]
fn packed_steps(zeta: &mut isize, f: i64, g: i64) -> [[i64; 2]; 2] {
    let mut f = f & ((1 << PACKED) - 1) | (1 << (20 + PACKED));
    let mut g = g & ((1 << PACKED) - 1) | (1 << (40 + PACKED));
    for _ in 0..PACKED {
        let positive = sign(*zeta);
        let odd = hide((g as isize & 1).wrapping_neg());
        let swap = positive & odd;
        let signed_f = (f ^ positive as i64).wrapping_sub(positive as i64);
        f ^= (f ^ g) & swap as i64;
        g = g.wrapping_add(signed_f & odd as i64) >> 1;
        *zeta = (*zeta ^ swap).wrapping_sub(1);
    }
    let row = |word: i64| {
        let rounded = word.wrapping_add((1 << 19) + (1 << 39));
        [(rounded >> 20 & 0xf_ffff).wrapping_sub(1 << 19), rounded >> 40]
    };
    [row(f), row(g)]
}

#[inline(always)]
fn wide_product(a: i64, b: i64) -> i128 {
    i128::from(a).wrapping_mul(b.into())
}

/// The algorithm on `$count` signed limbs of `$bits` bits, with a `$product` in `$wide`. `$inline` says
/// whether the steps that every form shares are inlined, which costs a microcontroller flash.
macro_rules! on_limbs {
    ($module:ident, $limb:ty, $wide:ty, $product:ident, $bits:literal, $count:literal, $inline:meta) => {
        mod $module {
            use super::*;

            /// Every limb but the last is in [0, 2^bits); the last carries the sign.
            type Signed = [$limb; $count];
            /// 2^bits times a round's matrix. A row's absolute values sum to at most 2^bits.
            type Matrix = [[$limb; 2]; 2];

            const LOW: $limb = (1 << $bits) - 1;

            const fn split(x: &Limbs) -> Signed {
                let (mut signed, mut i) = ([0; $count], 0);
                while i < $count {
                    signed[i] = limbs::bits(x, i * $bits, $bits) as $limb;
                    i += 1;
                }
                signed
            }

            /// 1/m mod 2^bits, by Newton's iteration.
            const fn word_inverse(m: $limb) -> $limb {
                let (mut inverse, mut i) = (m, 0);
                while i < 5 {
                    inverse = inverse.wrapping_mul((2 as $limb).wrapping_sub(m.wrapping_mul(inverse)));
                    i += 1;
                }
                inverse
            }

            #[inline(always)]
            fn dot(row: [$limb; 2], a: $limb, b: $limb) -> $limb {
                row[0].wrapping_mul(a).wrapping_add(row[1].wrapping_mul(b))
            }

            #[inline(always)]
            fn steps(zeta: &mut isize, mut f: $limb, mut g: $limb) -> Matrix {
                let [mut u, mut v, mut q, mut r] = [1, 0, 0, 1];
                for _ in 0..$bits / PACKED {
                    let [[a, b], [c, d]] = packed_steps(zeta, f.into(), g.into());
                    let (top, bottom) = ([a as $limb, b as $limb], [c as $limb, d as $limb]);
                    (f, g) = (dot(top, f, g) >> PACKED, dot(bottom, f, g) >> PACKED);
                    [u, v, q, r] = [dot(top, u, q), dot(top, v, r), dot(bottom, u, q), dot(bottom, v, r)];
                }
                [[u, v], [q, r]]
            }

            /// Skips runs of zeros in g, and clears up to six bits with one multiple of f. Here δ is an integer.
            #[inline(always)]
            fn steps_vartime(delta: &mut i32, mut f: $limb, mut g: $limb) -> Matrix {
                let [mut u, mut v, mut q, mut r]: [$limb; 4] = [1, 0, 0, 1];
                let mut left = $bits;
                loop {
                    let zeros = (g | 1 << left).trailing_zeros() as i32;
                    (g, u, v) = (g >> zeros, u << zeros, v << zeros);
                    (*delta, left) = (*delta + zeros, left - zeros);
                    if left == 0 {
                        return [[u, v], [q, r]];
                    }
                    if *delta > 0 {
                        (*delta, f, g, u, v, q, r) = (-*delta, g, f.wrapping_neg(), q, r, -u, -v);
                    }
                    // No swap comes within 1 − δ steps, and f·(f² − 2) ≡ −1/f mod 64.
                    let wanted = (1 << (1 - *delta).min(left).min(6)) - 1;
                    let w = f.wrapping_mul(g).wrapping_mul(f.wrapping_mul(f).wrapping_sub(2)) & wanted;
                    [g, q, r] = [dot([1, w], g, f), dot([1, w], q, u), dot([1, w], r, v)];
                }
            }

            /// (row·(a, b) + k·m) / 2^bits, which must be exact.
            #[$inline]
            fn combine(row: [$limb; 2], a: &Signed, b: &Signed, k: $limb, m: &Signed) -> Signed {
                let (mut out, mut sum): (_, $wide) = ([0; $count], 0);
                for i in 0..$count {
                    let terms = $product(row[0], a[i]).wrapping_add($product(row[1], b[i]));
                    sum = sum.wrapping_add(terms.wrapping_add($product(k, m[i])));
                    if i > 0 {
                        out[i - 1] = sum as $limb & LOW;
                    }
                    sum >>= $bits;
                }
                out[$count - 1] = sum as $limb;
                out
            }

            #[inline(always)]
            fn is_negative(a: &Signed) -> $limb {
                sign(a[$count - 1] as isize) as $limb
            }

            /// row·(d, e) / 2^bits mod m. If d and e are in (−2m, m), so is the result: m is added to each
            /// negative input, and then the multiple of m in (−2^bits, 0] that makes the division exact.
            #[inline(always)]
            fn combine_mod<M: Modulus>(row: [$limb; 2], d: &Signed, e: &Signed) -> Signed {
                let inverse = const { word_inverse(split(&M::VALUE)[0]) };
                let k = (row[0] & is_negative(d)).wrapping_add(row[1] & is_negative(e));
                let k = k.wrapping_sub(inverse.wrapping_mul(dot(row, d[0], e[0])).wrapping_add(k) & LOW);
                combine(row, d, e, k, &const { split(&M::VALUE) })
            }

            struct State {
                f: Signed,
                g: Signed,
                d: Signed,
                e: Signed,
            }

            impl State {
                #[$inline]
                fn new<M: Modulus>(x: &Limbs) -> Self {
                    State { f: split(&M::VALUE), g: split(x), d: [0; $count], e: split(&[1, 0, 0, 0]) }
                }

                #[$inline]
                fn apply<M: Modulus>(&mut self, [top, bottom]: Matrix) {
                    let State { f, g, d, e } = self;
                    *self = State {
                        f: combine(top, f, g, 0, &[0; $count]),
                        g: combine(bottom, f, g, 0, &[0; $count]),
                        d: combine_mod::<M>(top, d, e),
                        e: combine_mod::<M>(bottom, d, e),
                    };
                }

                /// d with the sign of f, in [0, m).
                #[$inline]
                fn inverse<M: Modulus>(&self) -> Limbs {
                    // Adds m to a negative number, then negates if the mask is set.
                    let lift = |a: &Signed, negate: $limb| {
                        let (m, negative) = (const { split(&M::VALUE) }, is_negative(a));
                        let (mut out, mut carry) = ([0; $count], 0);
                        for i in 0..$count {
                            let lifted = a[i].wrapping_add(m[i] & negative);
                            let sum = (lifted ^ negate).wrapping_sub(negate).wrapping_add(carry);
                            (out[i], carry) = (if i + 1 < $count { sum & LOW } else { sum }, sum >> $bits);
                        }
                        out
                    };
                    let mut joined = [0; 5];
                    for (i, limb) in lift(&lift(&self.d, is_negative(&self.f)), 0).into_iter().enumerate() {
                        let (word, shift) = (i * $bits / 64, i * $bits % 64);
                        joined[word] |= (limb as u64) << shift;
                        joined[word + 1] |= (limb as u64) >> 1 >> (63 - shift);
                    }
                    [joined[0], joined[1], joined[2], joined[3]]
                }
            }

            #[inline(always)]
            pub fn invert<M: Modulus>(x: &Limbs) -> Limbs {
                let (mut state, mut zeta) = (State::new::<M>(x), -1);
                for _ in 0..600 / $bits {
                    state.apply::<M>(steps(&mut zeta, state.f[0], state.g[0]));
                }
                state.inverse::<M>()
            }

            #[inline(always)]
            pub fn invert_vartime<M: Modulus>(x: &Limbs) -> Limbs {
                let (mut state, mut delta) = (State::new::<M>(x), 1);
                while state.g.iter().any(|&limb| limb != 0) {
                    state.apply::<M>(steps_vartime(&mut delta, state.f[0], state.g[0]));
                }
                state.inverse::<M>()
            }
        }
    };
}

on_limbs!(wide, i64, i128, wide_product, 60, 5, inline(always));
on_limbs!(narrow, i32, i64, signed_product, 30, 9, cfg_attr(target_family = "wasm", inline(always)));
