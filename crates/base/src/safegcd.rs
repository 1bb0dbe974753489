//! Modular inversion by divsteps (Bernstein and Yang, "Fast constant-time gcd computation and modular
//! inversion", 2019).
//!
//! A divstep maps (δ, f, g), with f odd, to (1 − δ, g, (g − f)/2) if δ > 0 and g is odd, and otherwise to
//! (1 + δ, f, (g + (g mod 2)·f)/2). From (f, g) = (m, x) it reaches g = 0 and f = ±1. The same linear steps on
//! (d, e) = (0, 1), modulo m, keep d·x ≡ f, so ±d is the inverse. The next k steps depend only on the low k bits
//! of f and g: a round finds their matrix on one word, then applies it to the long numbers.
//!
//! With δ = 1/2 at the start, 590 steps suffice for any 256-bit input (Wuille's bound, which `cargo xtask prove`
//! computes again). The constant-time form runs 600, and the other stops after the round in which g reaches 0.

use crate::backend::arith::Arith;
use crate::backend::barrier::{Spreader, hide};
use crate::backend::limbs::{self, Limbs};
use crate::backend::product32::signed_product;
use crate::backend::{Job, run};
use core::marker::PhantomData;

const DIVSTEPS: usize = 600;

/// An odd prime below 2^256.
pub trait Modulus {
    /// Its value.
    const VALUE: Limbs;
}

/// 1/x mod M, or 0 for 0, for x < M. Constant-time.
pub fn invert<M: Modulus>(x: &Limbs) -> Limbs {
    run(Inversion::<M>(x, false, PhantomData))
}

/// 1/x mod M, or 0 for 0, for a public x < M.
pub fn invert_vartime<M: Modulus>(x: &Limbs) -> Limbs {
    run(Inversion::<M>(x, true, PhantomData))
}

/// [`invert`] for x mod M and y mod N, in turns on a 64-bit back end: each fills the other's waits.
#[inline]
pub fn invert_both<M: Modulus, N: Modulus>(x: &Limbs, y: &Limbs) -> [Limbs; 2] {
    struct Both<'a, M, N>(&'a Limbs, &'a Limbs, PhantomData<(M, N)>);
    impl<M: Modulus, N: Modulus> Job for Both<'_, M, N> {
        type Output = [Limbs; 2];

        #[inline(always)]
        fn run<A: Arith>(self) -> [Limbs; 2] {
            if !A::WIDE {
                return [invert::<M>(self.0), invert::<N>(self.1)];
            }
            let (mut first, mut second, mut zetas) =
                (wide::State::new::<M>(self.0), wide::State::new::<N>(self.1), [-1; 2]);
            for _ in 0..DIVSTEPS / 60 {
                let mut rounds = [first.begin(), second.begin()];
                for _ in 0..3 {
                    let mut words = [pack(rounds[0].lows, 20), pack(rounds[1].lows, 20)];
                    for _ in 0..20 {
                        for ([f, g], zeta) in words.iter_mut().zip(&mut zetas) {
                            [*f, *g] = A::divsteps::<1>(zeta, *f, *g);
                        }
                    }
                    rounds[0].advance(unpack(words[0]), 20);
                    rounds[1].advance(unpack(words[1]), 20);
                }
                first.apply::<M>(rounds[0].matrix);
                second.apply::<N>(rounds[1].matrix);
            }
            [first.inverse::<M>(), second.inverse::<N>()]
        }
    }
    run(Both::<M, N>(x, y, PhantomData))
}

/// A number, and whether it is public.
struct Inversion<'a, M>(&'a Limbs, bool, PhantomData<M>);

impl<M: Modulus> Job for Inversion<'_, M> {
    type Output = Limbs;

    #[inline(always)]
    fn run<A: Arith>(self) -> Limbs {
        if A::WIDE { wide::invert::<A, M>(self.0, self.1) } else { narrow::invert::<A, M>(self.0, self.1) }
    }
}

/// The words on which to take up to 20 divsteps: the low bits of f and g, with 2^steps times the steps' matrix.
///
/// A row of the matrix changes exactly as f or g does, so each rides in the same word, at bits 21 and 42. An entry
/// starts as 0 or 2^steps, and a step halves a sum of two, so all three fields stay in (−2^20, 2^20]. Both terms of a
/// sum are never 2^20 in size, so no word overflows.
#[inline(always)]
fn pack([f, g]: [i64; 2], steps: u32) -> [i64; 2] {
    [f & ((1 << steps) - 1) | (1 << (21 + steps)), g & ((1 << steps) - 1) | (1 << (42 + steps))]
}

/// The matrix in the words of [`pack`], after their steps.
#[inline(always)]
fn unpack([f, g]: [i64; 2]) -> [[i64; 2]; 2] {
    let row = |word: i64| {
        let rounded = word.wrapping_add((1 << 20) + (1 << 41) - (1 << 21));
        [(rounded >> 21 & 0x1f_ffff).wrapping_sub((1 << 20) - 1), rounded >> 42]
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
    ($module:ident, $limb:ty, $wide:ty, $product:ident, $bits:literal, $packed:literal, $count:literal, $inline:meta) => {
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

            /// The same number with limbs of either sign, so that a run of ones becomes zeros.
            const fn balanced(mut signed: Signed) -> Signed {
                let mut i = 0;
                while i + 1 < $count {
                    let carry = (signed[i] + LOW / 2) >> $bits;
                    (signed[i], signed[i + 1], i) =
                        (signed[i] - (carry << $bits), signed[i + 1] + carry, i + 1);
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

            /// A round so far: the low bits of f and g, and the matrix that led to them.
            #[derive(Clone, Copy)]
            pub struct Round {
                pub lows: [$limb; 2],
                pub matrix: Matrix,
            }

            impl Round {
                /// Goes on by 2^steps times the matrix of that many steps.
                #[inline(always)]
                pub fn advance(&mut self, [[a, b], [c, d]]: [[i64; 2]; 2], steps: u32) {
                    let Round { lows: [f, g], matrix: [[u, v], [q, r]] } = *self;
                    let (top, bottom) = ([a as $limb, b as $limb], [c as $limb, d as $limb]);
                    self.lows = [dot(top, f, g) >> steps, dot(bottom, f, g) >> steps];
                    self.matrix = [[dot(top, u, q), dot(top, v, r)], [dot(bottom, u, q), dot(bottom, v, r)]];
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
                Spreader::new().sign(a[$count - 1] as isize) as $limb
            }

            /// row·(d, e) / 2^bits mod m. If d and e are in (−2m, m), so is the result: m is added to each
            /// negative input, and then the multiple of m in (−2^bits, 0] that makes the division exact.
            #[inline(always)]
            fn combine_mod<M: Modulus>(row: [$limb; 2], d: &Signed, e: &Signed) -> Signed {
                let inverse = const { word_inverse(split(&M::VALUE)[0]) };
                let k = (row[0] & is_negative(d)).wrapping_add(row[1] & is_negative(e));
                let k = k.wrapping_sub(inverse.wrapping_mul(dot(row, d[0], e[0])).wrapping_add(k) & LOW);
                combine(row, d, e, k, &const { balanced(split(&M::VALUE)) })
            }

            pub struct State {
                f: Signed,
                g: Signed,
                d: Signed,
                e: Signed,
            }

            impl State {
                #[$inline]
                pub fn new<M: Modulus>(x: &Limbs) -> Self {
                    State { f: split(&M::VALUE), g: split(x), d: [0; $count], e: split(&[1, 0, 0, 0]) }
                }

                #[inline(always)]
                pub fn begin(&self) -> Round {
                    Round { lows: [self.f[0], self.g[0]], matrix: [[1, 0], [0, 1]] }
                }

                #[$inline]
                pub fn apply<M: Modulus>(&mut self, [top, bottom]: Matrix) {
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
                pub fn inverse<M: Modulus>(&self) -> Limbs {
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
            pub fn invert<A: Arith, M: Modulus>(x: &Limbs, is_public: bool) -> Limbs {
                let (mut state, mut zeta) = (State::new::<M>(x), -1);
                for _ in 0..DIVSTEPS / $bits {
                    if hide(is_public.into()) != 0 && state.g.iter().all(|&limb| limb == 0) {
                        break;
                    }
                    let mut round = state.begin();
                    for _ in 0..$bits / $packed {
                        let mut words = pack([round.lows[0].into(), round.lows[1].into()], $packed);
                        // Few enough for the compiler to unroll.
                        const { assert!($packed % 5 == 0) };
                        for _ in 0..$packed / 5 {
                            words = A::divsteps::<5>(&mut zeta, words[0], words[1]);
                        }
                        round.advance(unpack(words), $packed);
                    }
                    state.apply::<M>(round.matrix);
                }
                state.inverse::<M>()
            }
        }
    };
}

on_limbs!(wide, i64, i128, wide_product, 60, 20, 5, inline(always));
on_limbs!(narrow, i32, i64, signed_product, 30, 15, 9, cfg_attr(target_family = "wasm", inline(always)));
