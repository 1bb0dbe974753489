//! The proof, on intervals, of the five limbs' bounds.

use super::{MASK, Radix52};
use crate::backend::checked::{MAX, ONE};
use crate::backend::intervals::{self, Bounded, Interval};
use crate::lanes::Field;

type F = Radix52<Interval>;

impl Bounded for F {
    fn within(magnitude: u32) -> Self {
        let top = ((1 << 48) + (1 << 8)) * u64::from(magnitude) / u64::from(ONE) - 1;
        Radix52([MASK, MASK, MASK, MASK, top].map(|greatest| Interval(0, greatest)))
    }

    fn limbs(&self) -> &[Interval] {
        &self.0
    }
}

#[test]
fn loads_and_stores_keep_the_bounds() {
    intervals::check_loads::<F>();
    // A store subtracts p at most once, and joins limbs that must not overlap.
    assert_eq!(F::within(MAX).reduce().0[4].1, 1 << 48);
    F::within(MAX).to_words();
}

#[test]
fn linear_operations_keep_the_bounds() {
    intervals::check_linear_operations::<F>();
}

#[test]
fn products_keep_the_bounds() {
    intervals::check_products::<F>();
}

#[test]
#[should_panic(expected = "a factor can pass 52 bits")]
fn the_intervals_catch_a_factor_that_was_not_carried() {
    Radix52(F::within(ONE).negation(2)).square();
}
