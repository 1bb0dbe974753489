//! Five limbs of 52 bits, on a vector unit that multiplies 52×52→104 bits.
//!
//! A value is *loose*: its limbs have outgrown their 52 bits, and sums and differences never carry. A product takes
//! [`Factor`]s, which one pass of carries makes. That pass clears no bits, as the multiplier ignores those past the
//! 52nd. Where a formula uses one value in several products, the compiler makes the pass once.
//!
//! At magnitude m the lower limbs are below m·2^57, and the top one is below m·(2^48 + 2^10). Products fold with
//! 2^256 ≡ C (mod p). `cargo xtask prove` shows all this.

/// Evaluates a short expression as an [`Ifma::step`].
macro_rules! step {
    ($value:expr) => {
        V::step(
            #[inline(always)]
            || $value,
        )
    };
}

/// Repeats a block, as a step each time.
macro_rules! steps {
    ($i:ident in [$($n:literal)*] $body:block) => {
        $(step!({ let $i: usize = $n; $body });)*
    };
}

/// The five limbs `$limb`.
macro_rules! limbs {
    ($i:ident => $limb:expr) => {
        limbs!($i in [0 1 2 3 4] => $limb)
    };
    ($i:ident in [$($n:literal)*] => $limb:expr) => {
        step!([$({ let $i: usize = $n; $limb }),*])
    };
}

mod product;
mod quad;

use super::vector::{Ifma, indices, odd_digits};
use crate::element::{FieldElement, P};
use crate::lanes::{Field, Lanes, MAX_LANES, TableLimbs};
use fastk1_base::backend::limbs::{self, Limbs};
use product::Columns;
pub use quad::Multipliers;

const BITS: u32 = 52;
const MASK: u64 = (1 << BITS) - 1;
/// The top limb's share of 256 bits.
const TOP_BITS: u32 = 48;
const TOP_MASK: u64 = (1 << TOP_BITS) - 1;
/// 2^256 − p.
const C: u64 = P[0].wrapping_neg();
const P_LIMBS: [u64; 5] = [limbs::bits(&P, 0, BITS as usize), MASK, MASK, MASK, TOP_MASK];

/// One field element in each lane of `V`.
#[derive(Clone, Copy)]
pub struct Radix52<V, const FACTOR: bool = false>(pub [V; 5]);

/// A value that is ready for the multiplier, which alone may read its limbs: only their low 52 bits count.
pub type Factor<V> = Radix52<V, true>;

/// Adds to each limb what the one below has past its 52nd bit, and leaves those bits in place.
#[inline(always)]
fn ripple<V: Ifma>(mut l: [V; 5]) -> [V; 5] {
    step!(unroll!(i in [0 1 2 3] { l[i + 1] = l[i + 1].add(l[i].shr(BITS)) }));
    l
}

/// The same integer, with its lower four limbs below 2^52.
#[inline(always)]
fn carry<V: Ifma>(l: [V; 5]) -> [V; 5] {
    let l = ripple(l);
    limbs!(i => if i < 4 { l[i].and(V::splat(MASK)) } else { l[i] })
}

impl<V: Ifma> Radix52<V> {
    /// The factor of a value whose top limb has 52 bits at most.
    #[inline(always)]
    fn factor(&self) -> Factor<V> {
        let l = ripple(self.0);
        Radix52(limbs!(i => if i < 4 { l[i].low_bits() } else { l[i] }))
    }

    /// The same value, with a top limb of 48 bits.
    #[inline(always)]
    pub fn folded(&self) -> Self {
        let [l0, l1, l2, l3, l4] = &self.0;
        Radix52(step!([
            l0.mul_add_short(l4.shr(TOP_BITS), V::splat(C)),
            *l1,
            *l2,
            *l3,
            l4.and(V::splat(TOP_MASK))
        ]))
    }

    /// multiple·p − self, for lower limbs of at most multiple·2^56 and a top one of at most (multiple − 1/2)·2^48.
    #[inline(always)]
    fn negation(&self, multiple: u64) -> Self {
        // Each lower limb of p borrows 16 from the next.
        let limb = |i: usize| P_LIMBS[i] + if i < 4 { 16 << BITS } else { 0 } - if i > 0 { 16 } else { 0 };
        Radix52(limbs!(i => V::splat(multiple * limb(i)).sub(self.0[i])))
    }

    /// `yes` in the lanes where the mask is set, and `no` in the others.
    #[inline(always)]
    pub fn select_by(mask: V, yes: &Self, no: &Self) -> Self {
        Radix52(limbs!(i => mask.select(yes.0[i], no.0[i])))
    }

    /// The value of four 64-bit words.
    #[inline(always)]
    pub fn from_words([w0, w1, w2, w3]: [V; 4]) -> Self {
        let l = step!([
            w0,
            w0.shr(52).join(w1, 12),
            w1.shr(40).join(w2, 24),
            w2.shr(28).join(w3, 36),
            w3.shr(16)
        ]);
        Radix52(limbs!(i => l[i].and(V::splat(MASK))))
    }

    /// The canonical value, in four 64-bit words.
    #[inline(always)]
    fn to_words(self) -> [V; 4] {
        // A reduced value is below 2p. It is p or more if adding C reaches bit 256, which the words then drop.
        let l = self.reduce().0;
        let less_p = carry([l[0].add(V::splat(C)), l[1], l[2], l[3], l[4]]);
        let reaches = less_p[4].shr(TOP_BITS).odd_mask();
        let [l0, l1, l2, l3, l4] = limbs!(i => reaches.select(less_p[i], l[i]));
        step!([l0.join(l1, 52), l1.shr(12).join(l2, 40), l2.shr(24).join(l3, 28), l3.shr(36).join(l4, 16)])
    }
}

impl<V: Ifma> Field for Radix52<V> {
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
            let [w0, w1, w2, w3] = self.to_words();
            let [w0, w1, w2, w3] = [w0.store(), w1.store(), w2.store(), w3.store()];
            for lane in 0..V::LANES {
                f(lane, FieldElement::from_canonical_limbs([w0[lane], w1[lane], w2[lane], w3[lane]]));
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
            let (index, mut chosen) = (indices::<V>(index), options[0].0);
            for (value, option) in options.iter().enumerate().skip(1) {
                let wanted = V::index_mask(&index, value as u32);
                chosen = limbs!(i => wanted.select(option.0[i].fetch(), chosen[i]));
            }
            Radix52(chosen)
        })
    }

    #[inline(always)]
    fn gather_vartime(from: &[&Self; MAX_LANES]) -> Self {
        let mut gathered = [V::splat(0); 5];
        steps!(i in [0 1 2 3 4] { gathered[i] = V::gather_vartime(|lane| &from[lane].0[i]) });
        Radix52(gathered)
    }

    #[inline(always)]
    fn assign(&mut self, value: &Self) {
        step!(unroll!(i in [0 1 2 3 4] { self.0[i] = value.0[i].pin() }));
    }

    #[inline(always)]
    fn select(lanes: Lanes, yes: &Self, no: &Self) -> Self {
        Self::select_by(V::mask(lanes), yes, no)
    }

    #[inline(always)]
    fn add(&self, b: &Self) -> Self {
        Radix52(limbs!(i => self.0[i].add(b.0[i])))
    }

    #[inline(always)]
    fn sub(&self, b: &Self) -> Self {
        self.add(&b.neg())
    }

    #[inline(always)]
    fn neg(&self) -> Self {
        self.negation(2)
    }

    #[inline(always)]
    fn half(&self) -> Self {
        framed!({
            let odd = self.0[0].odd_mask();
            let even = self.add(&Radix52(limbs!(i => odd.and(V::splat(P_LIMBS[i]))))).0;
            Radix52(limbs!(i => {
                let half = even[i].shr(1);
                if i < 4 { half.add(even[i + 1].and(V::splat(1)).shl(BITS - 1)) } else { half }
            }))
        })
    }

    #[inline(always)]
    fn reduce(&self) -> Self {
        framed!(Radix52(carry(self.folded().0)))
    }

    #[inline(always)]
    fn mul(&self, b: &Self) -> Self {
        framed!(Columns::zero().plus_product(&self.factor(), &b.factor()).reduce())
    }

    #[inline(always)]
    fn square(&self) -> Self {
        framed!(Columns::square(&self.factor()).reduce())
    }

    #[inline(always)]
    fn mul_sub(&self, b: &Self, c: &Self) -> Self {
        framed!(Columns::zero().less(c).plus_product(&self.factor(), &b.factor()).reduce_and_carry())
    }

    #[inline(always)]
    fn square_sub(&self, c: &Self) -> Self {
        framed!(Columns::square(&self.factor()).less(c).reduce_and_carry())
    }

    #[inline(always)]
    fn mul_add_mul(&self, b: &Self, c: &Self, d: &Self) -> Self {
        framed!({
            let first = Columns::zero().plus_product(&self.factor(), &b.factor());
            first.plus_product(&c.factor(), &d.factor()).reduce()
        })
    }

    #[inline(always)]
    fn mul_add_square(&self, b: &Self, c: &Self) -> Self {
        framed!(Columns::square(&c.factor()).plus_product(&self.factor(), &b.factor()).reduce())
    }
}
