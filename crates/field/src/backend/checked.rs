//! A back end that tracks magnitudes beside another's values. With debug assertions, vector code runs on it.
//!
//! A magnitude depends only on the operations that led to a value, never on the data. So any test that reaches a
//! formula shows that it keeps the rules of [`Field`] for every input.

use crate::element::FieldElement;
use crate::lanes::{Field, Lanes, MAX_LANES, TableLimbs};
use fastk1_base::backend::limbs::Limbs;

/// Magnitude 1. Magnitudes are counted in halves.
pub const ONE: u32 = 2;
/// The greatest magnitude.
pub const MAX: u32 = 14;
/// The most that the magnitudes of a product's factors multiply to, in quarters.
pub const MAX_PRODUCT: u32 = 26;

/// A value and its magnitude. An operation that breaks the rules is a panic.
#[derive(Clone, Copy)]
pub struct Checked<F> {
    /// The value.
    pub value: F,
    /// Its magnitude.
    pub magnitude: u32,
}

impl<F> Checked<F> {
    #[inline(always)]
    fn new(value: F, magnitude: u32) -> Self {
        assert!(magnitude <= MAX, "a magnitude passes 7");
        Checked { value, magnitude }
    }

    #[inline(always)]
    fn product(value: F, factors: &[(&Self, &Self)]) -> Self {
        let total: u32 = factors.iter().map(|(a, b)| a.magnitude * b.magnitude).sum();
        assert!(total <= MAX_PRODUCT, "the magnitudes of a product pass 6.5");
        Self::new(value, ONE)
    }

    #[inline(always)]
    fn subtrahend(&self) -> &F {
        assert!(self.magnitude <= ONE, "the magnitude of a subtrahend passes 1");
        &self.value
    }
}

impl<F: Field> Field for Checked<F> {
    const LANES: usize = F::LANES;

    #[inline(always)]
    fn enter<R>(f: impl FnOnce() -> R) -> R {
        F::enter(f)
    }

    #[inline(always)]
    fn load<'a>(f: impl FnMut(usize) -> &'a FieldElement) -> Self {
        Self::new(F::load(f), ONE)
    }

    #[inline(always)]
    fn store(&self, f: impl FnMut(usize, FieldElement)) {
        self.value.store(f);
    }

    #[inline(always)]
    fn lookup_digit<'a, const N: usize>(
        table: &[[TableLimbs<N>; 4]; 2],
        places: impl FnMut(usize) -> &'a Limbs,
        start: u32,
        bits: u32,
    ) -> [Self; 2] {
        framed!({
            let [x, y] = F::lookup_digit(table, places, start, bits);
            [Self::new(x, ONE), Self::new(y, 2 * ONE)]
        })
    }

    #[inline(always)]
    fn choose<const N: usize>(options: &[Self; N], index: impl FnMut(usize) -> u32) -> Self {
        framed!({
            let largest = options.iter().fold(ONE, |largest, option| largest.max(option.magnitude));
            Self::new(F::choose(&options.map(|option| option.value), index), largest)
        })
    }

    #[inline(always)]
    fn gather_vartime(from: &[&Self; MAX_LANES]) -> Self {
        let largest = from.iter().fold(ONE, |largest, from| largest.max(from.magnitude));
        Self::new(F::gather_vartime(&from.map(|from| &from.value)), largest)
    }

    #[inline(always)]
    fn assign(&mut self, other: &Self) {
        self.value.assign(&other.value);
        self.magnitude = other.magnitude;
    }

    #[inline(always)]
    fn assign_mul(&mut self, a: &Self, b: &Self) {
        self.value.assign_mul(&a.value, &b.value);
        self.magnitude = Self::product(self.value, &[(a, b)]).magnitude;
    }

    #[inline(always)]
    fn select(lanes: Lanes, yes: &Self, no: &Self) -> Self {
        Self::new(F::select(lanes, &yes.value, &no.value), yes.magnitude.max(no.magnitude))
    }

    #[inline(always)]
    fn add(&self, b: &Self) -> Self {
        Self::new(self.value.add(&b.value), self.magnitude + b.magnitude)
    }

    #[inline(always)]
    fn sub(&self, b: &Self) -> Self {
        Self::new(self.value.sub(b.subtrahend()), self.magnitude + 2 * ONE)
    }

    #[inline(always)]
    fn neg(&self) -> Self {
        Self::new(self.subtrahend().neg(), 2 * ONE)
    }

    #[inline(always)]
    fn half(&self) -> Self {
        Self::new(self.value.half(), self.magnitude.div_ceil(2) + ONE)
    }

    #[inline(always)]
    fn reduce(&self) -> Self {
        Self::new(self.value.reduce(), ONE)
    }

    #[inline(always)]
    fn mul(&self, b: &Self) -> Self {
        Self::product(self.value.mul(&b.value), &[(self, b)])
    }

    #[inline(always)]
    fn square(&self) -> Self {
        Self::product(self.value.square(), &[(self, self)])
    }

    #[inline(always)]
    fn mul_sub(&self, b: &Self, c: &Self) -> Self {
        Self::product(self.value.mul_sub(&b.value, &c.value), &[(self, b)])
    }

    #[inline(always)]
    fn square_sub(&self, c: &Self) -> Self {
        Self::product(self.value.square_sub(&c.value), &[(self, self)])
    }

    #[inline(always)]
    fn mul_add_mul(&self, b: &Self, c: &Self, d: &Self) -> Self {
        Self::product(self.value.mul_add_mul(&b.value, &c.value, &d.value), &[(self, b), (c, d)])
    }

    #[inline(always)]
    fn mul_add_square(&self, b: &Self, c: &Self) -> Self {
        Self::product(self.value.mul_add_square(&b.value, &c.value), &[(self, b), (c, c)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::saturated::Saturated;
    use fastk1_base::backend::Native;

    #[test]
    #[should_panic(expected = "the magnitudes of a product pass 6.5")]
    fn a_product_of_magnitude_6_75_is_refused() {
        let [a, b] =
            [3, 9].map(|magnitude| Checked::new(Saturated::<Native>::splat(&FieldElement::ONE), magnitude));
        a.mul(&b);
    }
}
