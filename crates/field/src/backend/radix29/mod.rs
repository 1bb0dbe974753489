//! Nine limbs of 29 bits, on any vector unit that multiplies 32×32→64 bits.
//!
//! A value of magnitude m has limbs of at most m·(2^29 + 2^18), or m·(2^29 + 2^26) for limb 1, which takes the
//! last fold. A column of a product sums nine terms, so it fits 64 bits while the magnitudes multiply to at most
//! 6.5. Reduction uses 2^261 ≡ 31264 + 2^8·2^29 (mod p). `cargo xtask prove` shows all this.

/// The nine limbs `$limb`.
macro_rules! limbs {
    ($i:ident => $limb:expr) => {{
        let mut limbs = [V::splat(0); 9];
        unroll!($i in [0 1 2 3 4 5 6 7 8] { limbs[$i] = $limb });
        limbs
    }};
}

mod product;

use super::vector::{Vector, indices, odd_digits};
use crate::element::{FieldElement, P};
use crate::lanes::{Field, Lanes, MAX_LANES, TableLimbs};
use fastk1_base::backend::limbs::{self, Limbs};
use product::{Negation, Product, Square, Terms};

const BITS: u32 = 29;
const MASK: u64 = (1 << BITS) - 1;
/// 2^261 ≡ FOLD + 2^FOLD_SHIFT·2^29.
const FOLD: u64 = 977 << 5;
const FOLD_SHIFT: u32 = 8;
/// The limbs of 32p = 2^261 − FOLD − 2^FOLD_SHIFT·2^29. Multiples of it keep a difference's limbs positive.
const ZERO: [u64; 9] = [MASK + 1 - FOLD, MASK - (1 << FOLD_SHIFT), MASK, MASK, MASK, MASK, MASK, MASK, MASK];

/// One field element in each lane of `V`.
#[derive(Clone, Copy)]
pub struct Radix29<V>(pub [V; 9]);

/// The low 29 bits, and the rest.
#[inline(always)]
fn split<V: Vector>(word: V) -> (V, V) {
    (word.and(V::splat(MASK)), word.shr(BITS))
}

impl<V: Vector> Radix29<V> {
    /// Reduces a product in a function of its own. Inlined, products would overflow the instruction cache.
    #[inline(always)]
    fn outlined<T: Terms<V>>(terms: impl FnOnce() -> T) -> Self {
        V::enter(
            #[inline(always)]
            || Radix29(product::reduce(terms())),
        )
    }

    /// The terms of −self, for any magnitude.
    #[inline(always)]
    fn negation(&self) -> Negation<'_, V> {
        Negation(core::array::from_fn(|i| 8 * ZERO[i]), &self.0)
    }

    #[inline(always)]
    fn select_by(mask: V, yes: &Self, no: &Self) -> Self {
        Radix29(limbs!(i => mask.select(yes.0[i], no.0[i])))
    }

    #[inline(always)]
    fn from_words(words: [V; 4]) -> Self {
        Radix29(limbs!(i => {
            let (word, shift) = (i * 29 / 64, i as u32 * BITS % 64);
            let low = words[word].shr(shift);
            let next = words.get(word + 1).filter(|_| shift + BITS > 64);
            (if let Some(&next) = next { low.join(next, 64 - shift) } else { low }).and(V::splat(MASK))
        }))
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

impl<V: Vector> Field for Radix29<V> {
    const LANES: usize = V::LANES;

    #[inline(always)]
    fn enter<R>(f: impl FnOnce() -> R) -> R {
        V::enter(f)
    }

    #[inline(always)]
    fn load<'a>(mut f: impl FnMut(usize) -> &'a FieldElement) -> Self {
        framed!(Self::from_words(V::load(|lane| f(lane).limbs())))
    }

    #[inline(always)]
    fn store(&self, mut f: impl FnMut(usize, FieldElement)) {
        framed!({
            let w = self.to_words();
            let w = [w[0].store(), w[1].store(), w[2].store(), w[3].store(), w[4].store()];
            #[allow(clippy::needless_range_loop)] // The lane is the inner index.
            for lane in 0..V::LANES {
                let words = [w[0][lane], w[1][lane], w[2][lane], w[3][lane]];
                f(lane, FieldElement::from_canonical_limbs(limbs::reduce_once(&words, w[4][lane], &P)));
            }
        })
    }

    #[inline(always)]
    fn lookup_digit<'a, const N: usize>(
        table: &[[TableLimbs<N>; 4]; 2],
        places: impl FnMut(usize) -> &'a Limbs,
        start: u32,
        bits: u32,
    ) -> [Self; 2] {
        framed!({
            let (index, positive) = odd_digits::<V>(places, start, bits);
            let [x, y] = framed!([
                Self::from_words(V::lookup(&table[0], &index)),
                Self::from_words(V::lookup(&table[1], &index))
            ]);
            [x, Self::select_by(positive, &y, &y.neg())]
        })
    }

    #[inline(always)]
    fn choose<const N: usize>(options: &[Self; N], index: impl FnMut(usize) -> u32) -> Self {
        framed!({
            let (index, mut chosen) = (indices::<V>(index), limbs!(i => options[0].0[i].fetch()));
            for (value, option) in options.iter().enumerate().skip(1) {
                let wanted = V::index_mask(&index, value as u32);
                chosen = limbs!(i => wanted.select(option.0[i].fetch(), chosen[i]));
            }
            Radix29(chosen)
        })
    }

    #[inline(always)]
    fn gather_vartime(from: &[&Self; MAX_LANES]) -> Self {
        Radix29(limbs!(i => V::gather_vartime(|lane| &from[lane].0[i])))
    }

    #[inline(always)]
    fn assign(&mut self, value: &Self) {
        unroll!(i in [0 1 2 3 4 5 6 7 8] { self.0[i] = value.0[i].pin() });
    }

    #[inline(always)]
    fn assign_mul(&mut self, a: &Self, b: &Self) {
        V::enter(
            #[inline(always)]
            || self.0 = product::reduce(Product(&a.0, &b.0)),
        )
    }

    #[inline(always)]
    fn select(lanes: Lanes, yes: &Self, no: &Self) -> Self {
        Self::select_by(V::mask(lanes), yes, no)
    }

    #[inline(always)]
    fn add(&self, b: &Self) -> Self {
        Radix29(limbs!(i => self.0[i].add(b.0[i])))
    }

    #[inline(always)]
    fn sub(&self, b: &Self) -> Self {
        framed!(self.add(&b.neg()))
    }

    #[inline(always)]
    fn neg(&self) -> Self {
        Radix29(limbs!(i => V::splat(2 * ZERO[i]).sub(self.0[i])))
    }

    #[inline(always)]
    fn half(&self) -> Self {
        framed!({
            let odd = self.0[0].odd_mask();
            // One limb at a time, so that all fit the registers.
            let mut l = [V::splat(0); 9];
            unroll!(i in [0 1 2 3 4 5 6 7 8] {
                let even = self.0[i].fetch().add(odd.and(V::splat(limbs::bits(&P, i * 29, 29))));
                if let Some(below) = i.checked_sub(1) {
                    l[below] = l[below].add(even.and(V::splat(1)).shl(BITS - 1)).pin();
                }
                l[i] = even.shr(1);
            });
            Radix29(l)
        })
    }

    #[inline(always)]
    fn reduce(&self) -> Self {
        framed!({
            let mut l = limbs!(i => split(self.0[i]).0);
            unroll!(i in [1 2 3 4 5 6 7 8] { l[i] = l[i].add(split(self.0[i - 1]).1) });
            let top = split(self.0[8]).1;
            (l[0], l[1]) = (l[0].add(top.mul(V::splat(FOLD))), l[1].add(top.shl(FOLD_SHIFT)));
            Radix29(l)
        })
    }

    #[inline(always)]
    fn mul(&self, b: &Self) -> Self {
        Self::outlined(|| Product(&self.0, &b.0))
    }

    #[inline(always)]
    fn square(&self) -> Self {
        Self::outlined(|| Square(&self.0))
    }

    #[inline(always)]
    fn mul_sub(&self, b: &Self, c: &Self) -> Self {
        Self::outlined(|| (c.negation(), Product(&self.0, &b.0)))
    }

    #[inline(always)]
    fn square_sub(&self, c: &Self) -> Self {
        Self::outlined(|| (c.negation(), Square(&self.0)))
    }

    #[inline(always)]
    fn mul_add_mul(&self, b: &Self, c: &Self, d: &Self) -> Self {
        Self::outlined(|| (Product(&self.0, &b.0), Product(&c.0, &d.0)))
    }

    #[inline(always)]
    fn mul_add_square(&self, b: &Self, c: &Self) -> Self {
        Self::outlined(|| (Product(&self.0, &b.0), Square(&c.0)))
    }

    /// Only single operations ask, and only WebAssembly runs them here.
    #[cfg(target_arch = "wasm32")]
    #[inline(always)]
    fn any_zero_vartime(&self) -> bool {
        // Zero's representative below 2p is 0 or p, and its lowest limb needs no carry.
        let lowest = split(self.to_words()[0]).0.store();
        lowest[..V::LANES].iter().any(|&limb| limb == 0 || limb == P[0] & MASK)
            && V::enter(|| self.is_zero().any_vartime::<Self>())
    }
}
