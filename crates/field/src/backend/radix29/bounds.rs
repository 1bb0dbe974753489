//! Proves the limb bounds, by running the shipped code on intervals in place of numbers.
//!
//! For every combination of magnitudes that `Checked` lets through, no lane wraps, every factor fits 32 bits, and
//! the result is within the magnitude that `Checked` gives it.

use super::{Radix29, Vector};
use crate::backend::checked::{Checked, MAX, MAX_PRODUCT, ONE};
use crate::element::FieldElement;
use crate::lanes::{Column, Field, Lanes, MAX_LANES};
use fastk1_base::internal::limbs::Limbs;

/// The least and the greatest value that a lane can have.
#[derive(Clone, Copy)]
struct Interval(u64, u64);

const ANY: Interval = Interval(0, u64::MAX);

impl Vector for Interval {
    const LANES: usize = 1;

    fn enter<R>(f: impl FnOnce() -> R) -> R {
        f()
    }

    fn splat(word: u64) -> Self {
        Interval(word, word)
    }

    fn load<'a>(_: impl FnMut(usize) -> &'a Limbs) -> [Self; 4] {
        [ANY; 4]
    }

    fn store(self) -> [u64; MAX_LANES] {
        [self.1; MAX_LANES]
    }

    fn lookup<const N: usize>(_: &[Column<N>; 4], _: &[u32; MAX_LANES]) -> [Self; 4] {
        [ANY; 4]
    }

    fn mask(_: Lanes) -> Self {
        ANY
    }

    fn index_mask(_: &[u32; MAX_LANES], _: u32) -> Self {
        ANY
    }

    fn odd_mask(self) -> Self {
        ANY
    }

    fn select(self, yes: Self, no: Self) -> Self {
        Interval(yes.0.min(no.0), yes.1.max(no.1))
    }

    fn add(self, b: Self) -> Self {
        let greatest = self.1.checked_add(b.1).expect("a sum can overflow");
        Interval(self.0 + b.0, greatest)
    }

    fn sub(self, b: Self) -> Self {
        Interval(self.0.checked_sub(b.1).expect("a difference can be negative"), self.1 - b.0)
    }

    fn mul(self, b: Self) -> Self {
        assert!(self.1 >> 32 == 0 && b.1 >> 32 == 0, "a factor can pass 32 bits");
        Interval(self.0 * b.0, self.1 * b.1)
    }

    fn and(self, b: Self) -> Self {
        Interval(0, self.1.min(b.1))
    }

    fn shl(self, bits: u32) -> Self {
        assert!(self.1.leading_zeros() >= bits, "a shift can overflow");
        Interval(self.0 << bits, self.1 << bits)
    }

    fn shr(self, bits: u32) -> Self {
        Interval(self.0 >> bits, self.1 >> bits)
    }

    fn join(self, high: Self, bits: u32) -> Self {
        assert!(self.1 >> bits == 0, "joined parts can overlap");
        Interval(0, if high.1.leading_zeros() < bits { u64::MAX } else { high.1 << bits | ((1 << bits) - 1) })
    }

    fn pin(self) -> Self {
        self
    }

    fn fetch(&self) -> Self {
        *self
    }
}

type F = Checked<Radix29<Interval>>;

/// Every value of a magnitude.
fn all(magnitude: u32) -> F {
    let unit = |limb| (1 << 29) + if limb == 1 { 1 << 26 } else { 1 << 18 };
    let limbs = core::array::from_fn(|limb| Interval(0, unit(limb) * u64::from(magnitude) / u64::from(ONE)));
    Checked { value: Radix29(limbs), magnitude }
}

#[track_caller]
fn assert_within_its_magnitude(result: F) {
    for (i, (limb, bound)) in result.value.0.iter().zip(all(result.magnitude).value.0).enumerate() {
        assert!(limb.1 <= bound.1, "limb {i} can be {:#x}, above {:#x}", limb.1, bound.1);
    }
}

fn pairs() -> impl Iterator<Item = (u32, u32)> {
    (ONE..=MAX).flat_map(|a| (ONE..=MAX).map(move |b| (a, b)))
}

#[test]
fn loads_and_stores_keep_the_bounds() {
    assert_within_its_magnitude(F::splat(&FieldElement::ONE));
    F::lookup(&[[[[0; 8]; 4]; 4]; 2], |_| 0).into_iter().for_each(assert_within_its_magnitude);
    assert_eq!(all(MAX).value.to_words()[4].1, 1);
}

#[test]
fn linear_operations_keep_the_bounds() {
    assert_within_its_magnitude(all(ONE).neg());
    for (a, b) in pairs() {
        assert_within_its_magnitude(all(a).half());
        assert_within_its_magnitude(all(a).reduce());
        assert_within_its_magnitude(F::select(Lanes::ALL, &all(a), &all(b)));
        assert_within_its_magnitude(F::choose(&[all(a), all(b)], |_| 0));
        if a + b <= MAX {
            assert_within_its_magnitude(all(a).add(&all(b)));
        }
        if a + 2 * ONE <= MAX {
            assert_within_its_magnitude(all(a).sub(&all(ONE)));
        }
    }
}

#[test]
fn products_keep_the_bounds() {
    for (a, b) in pairs().filter(|(a, b)| a * b <= MAX_PRODUCT) {
        assert_within_its_magnitude(all(a).mul(&all(b)));
        assert_within_its_magnitude(all(a).mul_sub(&all(b), &all(MAX)));
        if a == b {
            assert_within_its_magnitude(all(a).square());
            assert_within_its_magnitude(all(a).square_sub(&all(MAX)));
        }
        for (c, d) in pairs().filter(|(c, d)| a * b + c * d <= MAX_PRODUCT) {
            assert_within_its_magnitude(all(a).mul_add_mul(&all(b), &all(c), &all(d)));
            if c == d {
                assert_within_its_magnitude(all(a).mul_add_square(&all(b), &all(c)));
            }
        }
    }
}

#[test]
#[should_panic(expected = "a sum can overflow")]
fn the_intervals_catch_a_product_of_magnitude_7_5() {
    all(5).value.mul(&all(6).value);
}

#[test]
#[should_panic(expected = "the magnitudes of a product pass 6.5")]
fn the_checked_back_end_refuses_a_product_of_magnitude_6_75() {
    all(3).mul(&all(9));
}
