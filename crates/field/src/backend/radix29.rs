//! Nine limbs of 29 bits, on any vector unit that multiplies 32×32→64 bits.
//!
//! A value of magnitude m has limbs of at most m·(2^29 + 2^20). A column of a product sums nine terms, so it fits
//! 64 bits while the magnitudes multiply to at most 6.5. Reduction uses 2^261 ≡ 31264 + 2^8·2^29 (mod p).

use crate::element::{FieldElement, P};
use crate::lanes::{Column, Field, Lanes, MAX_LANES};
use fastk1_base::internal::limbs::{self, Limbs};

const BITS: u32 = 29;
const MASK: u64 = (1 << BITS) - 1;
/// 2^261 ≡ FOLD + 2^FOLD_SHIFT·2^29.
const FOLD: u64 = 977 << 5;
const FOLD_SHIFT: u32 = 8;
/// The limbs of 32p = 2^261 − FOLD − 2^FOLD_SHIFT·2^29. Multiples of it keep a difference's limbs positive.
const ZERO: [u64; 9] = [MASK + 1 - FOLD, MASK - (1 << FOLD_SHIFT), MASK, MASK, MASK, MASK, MASK, MASK, MASK];

/// A register of unsigned 64-bit lanes. Every method is constant-time, and callers never let a lane wrap.
pub trait Vector: Copy {
    /// How many lanes it has.
    const LANES: usize;

    /// Calls `f` in a function of its own, compiled with the vector unit's CPU features.
    fn enter<R>(f: impl FnOnce() -> R) -> R;
    /// The same word in each lane.
    fn splat(word: u64) -> Self;
    /// The four limbs of `f(lane)` in each lane.
    fn load<'a>(f: impl FnMut(usize) -> &'a Limbs) -> [Self; 4];
    /// Each lane's word.
    fn store(self) -> [u64; MAX_LANES];
    /// The four limbs of entry `index[lane]` in each lane.
    fn lookup<const N: usize>(table: &[Column<N>; 4], index: &[u32; MAX_LANES]) -> [Self; 4];
    /// All ones in the given lanes, and zero in the others.
    fn mask(lanes: Lanes) -> Self;
    /// All ones in the odd lanes, and zero in the others.
    fn odd_mask(self) -> Self;
    /// `yes` where the mask `self` is set, otherwise `no`.
    fn select(self, yes: Self, no: Self) -> Self;
    /// The sum.
    fn add(self, b: Self) -> Self;
    /// The difference.
    fn sub(self, b: Self) -> Self;
    /// The product of words below 2^32.
    fn mul(self, b: Self) -> Self;
    /// The bitwise and.
    fn and(self, b: Self) -> Self;
    /// self·2^bits.
    fn shl(self, bits: u32) -> Self;
    /// ⌊self / 2^bits⌋.
    fn shr(self, bits: u32) -> Self;
    /// `self` or the low 64 bits of high·2^bits.
    fn join(self, high: Self, bits: u32) -> Self;
    /// The same value, computed here: the compiler would reorder a product's sums until they spill.
    fn pin(self) -> Self;
    /// The same value, read from memory here, so that it needs no register.
    fn fetch(&self) -> Self;
}

/// One field element in each lane of `V`.
#[derive(Clone, Copy)]
pub struct Radix29<V>([V; 9]);

/// Repeats a block, so that every index is a constant at any optimisation level.
macro_rules! unroll {
    ($i:ident in [$($n:literal)*] $body:block) => { $({ let $i: usize = $n; $body })* };
}

/// The value whose limb `$i` is `$limb`.
macro_rules! limbs {
    ($i:ident => $limb:expr) => {{
        let mut limbs = [V::splat(0); 9];
        unroll!($i in [0 1 2 3 4 5 6 7 8] { limbs[$i] = $limb });
        Radix29(limbs)
    }};
}

/// The value, at magnitude 1, whose 17 columns are `$column`.
///
/// The high columns go first, and are carried down to 29 bits so that they can be multiplied by `FOLD`. Each is
/// computed as its turn comes, so that a carry overlaps the next column's products.
macro_rules! reduce_columns {
    ($k:ident => $column:expr) => {{
        let (mut high, mut carry) = ([V::splat(0); 10], V::splat(0));
        unroll!($k in [8 9 10 11 12 13 14 15 16] { (high[$k - 8], carry) = split($column.add(carry)) });
        high[9] = carry;
        let high = core::hint::black_box(&high);
        // Limb 17 folds into limbs 8 and 9, and its share of limb 9 folds again.
        carry = high[9].mul(V::splat(FOLD << FOLD_SHIFT));
        let mut low = [V::splat(0); 9];
        unroll!($k in [0 1 2 3 4 5 6 7 8] {
            let mut sum = if $k == 8 { high[0] } else { $column };
            sum = sum.add(high[$k + 1].mul(V::splat(FOLD))).pin();
            if $k > 0 { sum = sum.add(high[$k].shl(FOLD_SHIFT)).pin() }
            if $k == 1 { sum = sum.add(high[9].shl(2 * FOLD_SHIFT)).pin() }
            (low[$k], carry) = split(sum.add(carry));
        });
        Radix29::with_top(low, carry)
    }};
}

/// The 17 columns `$column`, in memory, so that a second product can share their reduction.
macro_rules! unreduced {
    ($k:ident => $column:expr) => {
        unreduced!(@each $k => $column, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)
    };
    (@each $k:ident => $column:expr, $($n:literal)*) => { [$({ let $k = $n; $column }),*] };
}

/// The low 29 bits, and the rest.
#[inline(always)]
fn split<V: Vector>(word: V) -> (V, V) {
    (word.and(V::splat(MASK)), word.shr(BITS))
}

/// Adds a term to a sum that may still be empty.
#[inline(always)]
fn accumulate<V: Vector>(sum: &mut Option<V>, term: V) {
    *sum = Some(match *sum {
        Some(sum) => sum.add(term).pin(),
        None => term.pin(),
    });
}

/// `start` plus column `k` of a·b. `a` stays in registers and `b` in memory.
#[inline(always)]
fn product_column<V: Vector>(mut start: Option<V>, a: &[V; 9], b: &[V; 9], k: usize) -> V {
    unroll!(i in [0 1 2 3 4 5 6 7 8] {
        if i <= k && k - i < 9 { accumulate(&mut start, a[i].mul(b[k - i].fetch())) }
    });
    start.unwrap_or(V::splat(0))
}

/// `start` plus column `k` of a², given 2a.
#[inline(always)]
fn square_column<V: Vector>(mut start: Option<V>, a: &[V; 9], twice: &[V; 9], k: usize) -> V {
    unroll!(i in [0 1 2 3 4 5 6 7 8] {
        if 2 * i < k && k - i < 9 { accumulate(&mut start, a[i].mul(twice[k - i].fetch())) }
        if 2 * i == k { accumulate(&mut start, a[i].mul(a[i])) }
    });
    start.unwrap_or(V::splat(0))
}

impl<V: Vector> Radix29<V> {
    /// low + top·2^261, for limbs below 2^29 + 2^7 and a small `top`.
    #[inline(always)]
    fn with_top(mut low: [V; 9], top: V) -> Self {
        let carry;
        (low[0], carry) = split(low[0].add(top.mul(V::splat(FOLD))));
        low[1] = low[1].add(top.shl(FOLD_SHIFT)).add(carry);
        Radix29(low)
    }

    /// Column `k` of −self, for any magnitude.
    #[inline(always)]
    fn negated_column(&self, k: usize) -> Option<V> {
        if k < 9 { Some(V::splat(8 * ZERO[k]).sub(self.0[k])) } else { None }
    }

    #[inline(always)]
    fn from_words(words: [V; 4]) -> Self {
        limbs!(i => {
            let (word, shift) = (i * 29 / 64, i as u32 * BITS % 64);
            let low = words[word].shr(shift);
            let next = words.get(word + 1).filter(|_| shift + BITS > 64);
            (if let Some(&next) = next { low.join(next, 64 - shift) } else { low }).and(V::splat(MASK))
        })
    }

    /// A representative below 2p: four 64-bit words and one more bit.
    #[inline(always)]
    fn to_words(self) -> [V; 5] {
        // 2^256 ≡ 977 + 2^3·2^29, and limb 8 starts at bit 232.
        let (mut l, top) = (self.0, self.0[8].shr(24));
        l[8] = l[8].and(V::splat((1 << 24) - 1));
        l[0] = l[0].add(top.mul(V::splat(977)));
        l[1] = l[1].add(top.shl(3));
        let mut words = [V::splat(0); 5];
        unroll!(i in [0 1 2 3 4 5 6 7 8] {
            if i < 8 {
                let carry;
                (l[i], carry) = split(l[i]);
                l[i + 1] = l[i + 1].add(carry);
            }
            let (word, shift) = (i * 29 / 64, i as u32 * BITS % 64);
            words[word] = words[word].join(l[i], shift);
            if shift + BITS > 64 { words[word + 1] = l[i].shr(64 - shift) }
        });
        words
    }
}

/// Runs a product in a function of its own. Inlined, products would overflow the instruction cache.
macro_rules! outlined {
    ($($body:tt)*) => { V::enter(#[inline(always)] || { $($body)* }) };
}

impl<V: Vector> Field for Radix29<V> {
    const LANES: usize = V::LANES;

    #[inline(always)]
    fn enter<R>(f: impl FnOnce() -> R) -> R {
        V::enter(f)
    }

    #[inline(always)]
    fn load<'a>(mut f: impl FnMut(usize) -> &'a FieldElement) -> Self {
        Self::from_words(V::load(|lane| f(lane).limbs()))
    }

    #[inline(always)]
    fn store(&self, mut f: impl FnMut(usize, FieldElement)) {
        let w = self.to_words();
        let w = [w[0].store(), w[1].store(), w[2].store(), w[3].store(), w[4].store()];
        #[allow(clippy::needless_range_loop)] // The lane is the inner index.
        for lane in 0..V::LANES {
            let words = [w[0][lane], w[1][lane], w[2][lane], w[3][lane]];
            f(lane, FieldElement::from_canonical_limbs(limbs::reduce_once(&words, w[4][lane], &P)));
        }
    }

    #[inline(always)]
    fn lookup<const N: usize>(table: &[[Column<N>; 4]; 2], mut index: impl FnMut(usize) -> u32) -> [Self; 2] {
        let index = core::array::from_fn(|lane| if lane < V::LANES { index(lane) } else { 0 });
        [Self::from_words(V::lookup(&table[0], &index)), Self::from_words(V::lookup(&table[1], &index))]
    }

    #[inline(always)]
    fn select(lanes: Lanes, yes: &Self, no: &Self) -> Self {
        let mask = V::mask(lanes);
        limbs!(i => mask.select(yes.0[i], no.0[i]))
    }

    #[inline(always)]
    fn add(&self, b: &Self) -> Self {
        limbs!(i => self.0[i].add(b.0[i]))
    }

    #[inline(always)]
    fn sub(&self, b: &Self) -> Self {
        self.add(&b.neg())
    }

    #[inline(always)]
    fn neg(&self) -> Self {
        limbs!(i => V::splat(2 * ZERO[i]).sub(self.0[i]))
    }

    #[inline(always)]
    fn half(&self) -> Self {
        let odd = self.0[0].odd_mask();
        let even = limbs!(i => self.0[i].add(odd.and(V::splat(limbs::bits(&P, i * 29, 29))))).0;
        limbs!(i => {
            let half = even[i].shr(1);
            if i < 8 { half.add(even[i + 1].and(V::splat(1)).shl(BITS - 1)) } else { half }
        })
    }

    #[inline(always)]
    fn reduce(&self) -> Self {
        let low = limbs!(i => {
            let low = split(self.0[i]).0;
            if i > 0 { low.add(split(self.0[i - 1]).1) } else { low }
        });
        Self::with_top(low.0, split(self.0[8]).1)
    }

    #[inline(always)]
    fn mul(&self, b: &Self) -> Self {
        outlined! {
            let a = self.0;
            reduce_columns!(k => product_column(None, &a, &b.0, k))
        }
    }

    #[inline(always)]
    fn square(&self) -> Self {
        outlined! {
            let (a, twice) = (self.0, self.add(self).0);
            reduce_columns!(k => square_column(None, &a, &twice, k))
        }
    }

    #[inline(always)]
    fn mul_sub(&self, b: &Self, c: &Self) -> Self {
        outlined! {
            let a = self.0;
            reduce_columns!(k => product_column(c.negated_column(k), &a, &b.0, k))
        }
    }

    #[inline(always)]
    fn square_sub(&self, c: &Self) -> Self {
        outlined! {
            let (a, twice) = (self.0, self.add(self).0);
            reduce_columns!(k => square_column(c.negated_column(k), &a, &twice, k))
        }
    }

    #[inline(always)]
    fn mul_add_mul(&self, b: &Self, c: &Self, d: &Self) -> Self {
        outlined! {
            let c = c.0;
            let first = unreduced!(k => product_column(None, &c, &d.0, k));
            let (first, a) = (core::hint::black_box(&first), self.0);
            reduce_columns!(k => product_column(Some(first[k]), &a, &b.0, k))
        }
    }

    #[inline(always)]
    fn mul_add_square(&self, b: &Self, c: &Self) -> Self {
        outlined! {
            let (c, twice) = (c.0, c.add(c).0);
            let first = unreduced!(k => square_column(None, &c, &twice, k));
            let (first, a) = (core::hint::black_box(&first), self.0);
            reduce_columns!(k => product_column(Some(first[k]), &a, &b.0, k))
        }
    }
}
