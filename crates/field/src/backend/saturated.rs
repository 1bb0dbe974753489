//! One element in four full limbs, on any integer back end.
//!
//! A value is any integer below 2^256, and 2^256 ≡ C (mod p). Every operation carries, so magnitudes do not
//! matter here.

use super::vector::odd_digit;
use super::word::Word;
use crate::element::{FieldElement, P};
use crate::lanes::{Field, Lanes, TableLimbs};
use core::marker::PhantomData;
use fastk1_base::backend::limbs::{self, Limbs};
use fastk1_base::backend::{Arith, LONG_STRIP, Mask};

const C: u64 = P[0].wrapping_neg();

/// (p + 1)/2, the inverse of 2.
const HALF: Limbs = limbs::halve(&[P[0] + 1, P[1], P[2], P[3]]);

#[derive(Clone, Copy)]
pub struct Saturated<A>(Limbs, PhantomData<A>);

impl<A: Arith> Saturated<A> {
    #[inline(always)]
    fn new(limbs: Limbs) -> Self {
        Saturated(limbs, PhantomData)
    }

    #[inline(always)]
    fn entry<const N: usize>(table: &[TableLimbs<N>; 4], index: u32) -> Self {
        A::shared(
            #[inline(always)]
            || Self::new(A::lookup(table, index)),
        )
    }

    /// Reduces a product. It is inlined into the formula, except on 32-bit words, where it is four times as long.
    #[inline(always)]
    fn reduced(wide: impl FnOnce() -> (Limbs, Limbs)) -> Self {
        #[inline(always)]
        fn fold<A: Arith>((low, high): (Limbs, Limbs)) -> Limbs {
            let (low, top) = A::mul_add_row(C, &high, &low);
            A::top_fold(&low, top, C)
        }
        Self::new(if A::WIDE { framed!(fold::<A>(wide())) } else { A::enter(|| fold::<A>(wide())) })
    }
}

impl<A: Arith> Field for Saturated<A> {
    const LANES: usize = 1;

    #[inline(always)]
    fn enter<R>(f: impl FnOnce() -> R) -> R {
        A::enter(f)
    }

    #[inline(always)]
    fn load<'a>(mut f: impl FnMut(usize) -> &'a FieldElement) -> Self {
        Self::new(*f(0).limbs())
    }

    #[inline(always)]
    fn store(&self, mut f: impl FnMut(usize, FieldElement)) {
        f(0, FieldElement::from_canonical_limbs(limbs::reduce_once(&self.0, 0, &P)));
    }

    #[inline(always)]
    fn lookup_digit<'a, const N: usize>(
        table: &[[TableLimbs<N>; 4]; 2],
        mut places: impl FnMut(usize) -> &'a Limbs,
        start: u32,
        bits: u32,
    ) -> [Self; 2] {
        assert!(N != LONG_STRIP);
        let [index, positive] = odd_digit(Word(limbs::bits(places(0), start as usize, bits as usize)), bits);
        let [x, y] = [Self::entry(&table[0], index.0 as u32), Self::entry(&table[1], index.0 as u32)];
        [x, Self::select(Lanes(positive.0 as u32), &y, &y.neg())]
    }

    #[inline(always)]
    fn choose<const N: usize>(options: &[Self; N], mut index: impl FnMut(usize) -> u32) -> Self {
        Self::new(A::choose::<N>(|i| options[i].0, index(0)))
    }

    #[inline(always)]
    fn select(lanes: Lanes, yes: &Self, no: &Self) -> Self {
        Self::new(limbs::select(Mask::from_bit(lanes.0.into()), &yes.0, &no.0))
    }

    #[inline(always)]
    fn add(&self, b: &Self) -> Self {
        A::shared(
            #[inline(always)]
            || Self::new(A::add_fold(&self.0, &b.0, C)),
        )
    }

    #[inline(always)]
    fn sub(&self, b: &Self) -> Self {
        A::shared(
            #[inline(always)]
            || Self::new(A::sub_fold(&self.0, &b.0, C)),
        )
    }

    #[inline(always)]
    fn neg(&self) -> Self {
        Self::new([0; 4]).sub(self)
    }

    #[inline(always)]
    fn half(&self) -> Self {
        // Both terms are below 2^255.
        let odd = limbs::select(Mask::from_bit(self.0[0]), &HALF, &[0; 4]);
        Self::new(A::add(&limbs::halve(&self.0), &odd).0)
    }

    #[inline(always)]
    fn reduce(&self) -> Self {
        *self
    }

    #[inline(always)]
    fn mul(&self, b: &Self) -> Self {
        Self::reduced(
            #[inline(always)]
            || A::mul_wide(&self.0, &b.0),
        )
    }

    #[inline(always)]
    fn square(&self) -> Self {
        Self::reduced(
            #[inline(always)]
            || A::square_wide(&self.0),
        )
    }

    #[inline(always)]
    fn mul_sub(&self, b: &Self, c: &Self) -> Self {
        self.mul(b).sub(c)
    }

    #[inline(always)]
    fn square_sub(&self, c: &Self) -> Self {
        self.square().sub(c)
    }

    #[inline(always)]
    fn mul_add_mul(&self, b: &Self, c: &Self, d: &Self) -> Self {
        self.mul(b).add(&c.mul(d))
    }

    #[inline(always)]
    fn mul_add_square(&self, b: &Self, c: &Self) -> Self {
        self.mul(b).add(&c.square())
    }

    #[inline(always)]
    fn any_zero_vartime(&self) -> bool {
        (self.0[0] == 0 || self.0[0] == P[0]) && (self.0 == [0; 4] || self.0 == P)
    }
}
