//! Proves a representation's limb bounds, by running its shipped code on intervals in place of numbers.
//!
//! For every combination of magnitudes that `Checked` lets through, no lane wraps, every factor fits the
//! multiplier, and the result is within the magnitude that `Checked` gives it.

use super::checked::{Checked, MAX, MAX_PRODUCT, ONE};
use super::vector::{Ifma, Vector};
use crate::element::FieldElement;
use crate::lanes::{Column, Field, Lanes, MAX_LANES};
use fastk1_base::internal::limbs::Limbs;

/// The least and the greatest value that a lane can have.
#[derive(Clone, Copy)]
pub struct Interval(pub u64, pub u64);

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

impl Interval {
    fn greatest_product(self, b: Self) -> u128 {
        assert!(self.1 >> 52 == 0 && b.1 >> 52 == 0, "a factor can pass 52 bits");
        u128::from(self.1) * u128::from(b.1)
    }
}

impl Ifma for Interval {
    fn mul_add_low(self, a: Self, b: Self) -> Self {
        self.add(Interval(0, a.greatest_product(b).min((1 << 52) - 1) as u64))
    }

    fn mul_add_high(self, a: Self, b: Self) -> Self {
        self.add(Interval(0, (a.greatest_product(b) >> 52) as u64))
    }
}

/// A representation on intervals.
pub trait Bounded: Field {
    /// Every value of a magnitude.
    fn within(magnitude: u32) -> Self;

    fn limbs(&self) -> &[Interval];
}

pub fn all<F: Bounded>(magnitude: u32) -> Checked<F> {
    Checked { value: F::within(magnitude), magnitude }
}

#[track_caller]
fn assert_within_its_magnitude<F: Bounded>(result: Checked<F>) {
    for (i, (limb, bound)) in result.value.limbs().iter().zip(F::within(result.magnitude).limbs()).enumerate()
    {
        assert!(limb.1 <= bound.1, "limb {i} can be {:#x}, above {:#x}", limb.1, bound.1);
    }
}

fn pairs() -> impl Iterator<Item = (u32, u32)> {
    (ONE..=MAX).flat_map(|a| (ONE..=MAX).map(move |b| (a, b)))
}

pub fn check_loads<F: Bounded>() {
    assert_within_its_magnitude(Checked::<F>::splat(&FieldElement::ONE));
    Checked::<F>::lookup(&[[[[0; 8]; 4]; 4]; 2], |_| 0).into_iter().for_each(assert_within_its_magnitude);
}

pub fn check_linear_operations<F: Bounded>() {
    let all = all::<F>;
    assert_within_its_magnitude(all(ONE).neg());
    for (a, b) in pairs() {
        assert_within_its_magnitude(all(a).half());
        assert_within_its_magnitude(all(a).reduce());
        assert_within_its_magnitude(Checked::select(Lanes::ALL, &all(a), &all(b)));
        assert_within_its_magnitude(Checked::choose(&[all(a), all(b)], |_| 0));
        if a + b <= MAX {
            assert_within_its_magnitude(all(a).add(&all(b)));
        }
        if a + 2 * ONE <= MAX {
            assert_within_its_magnitude(all(a).sub(&all(ONE)));
        }
    }
}

pub fn check_products<F: Bounded>() {
    let all = all::<F>;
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
