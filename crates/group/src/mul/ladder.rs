//! a·G + b·P with one independent item in each lane.
//!
//! All lanes follow one schedule: a digit of b every three bits, and a digit of a every `WIDTH`. Someone who
//! picks P can make an addition exceptional. That leaves Z = 0 in its own lane, and that item alone is done again
//! by the single method.

use super::generator::{self, HALF};
use super::mul_add_vartime;
use crate::eisenstein::{Digit, RegularDigits, regular_digits_vartime};
use crate::formulas::{Affine, Jacobian};
use crate::lanes::{lane_item, push_lanes};
use crate::multiples::{Multiples, Orbit};
use crate::odd_digits::OddDigits;
use crate::parameters::{REGULAR, WIDTH};
use crate::{AffinePoint, Point, Scalar};
use alloc::vec::Vec;
use core::array::from_fn;
use fastk1_field::internal::{Field, Kernel, Lanes, MAX_LANES};

type Item = (Scalar, Scalar, AffinePoint);

/// Appends each item's a·G + b·P to `out`.
pub struct Ladders<'a> {
    pub items: &'a [Item],
    pub out: &'a mut Vec<Point>,
}

impl Kernel for Ladders<'_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Field>(self) {
        if F::LANES == 1 {
            // Alone, an item has no schedule to keep.
            return self.out.extend(self.items.iter().map(|(a, b, p)| mul_add_vartime(a, b, p)));
        }
        for items in self.items.chunks(F::LANES) {
            let start = self.out.len();
            push_lanes(self.out, &ladder::<F>(items), items.len());
            for (point, (a, b, p)) in self.out[start..].iter_mut().zip(items) {
                if point.is_infinity().into() {
                    *point = mul_add_vartime(a, b, p);
                }
            }
        }
    }
}

/// Each lane's result, or Z = 0.
#[inline(always)]
fn ladder<F: Field>(items: &[Item]) -> Jacobian<F> {
    let table = Multiples::<F, _>::new(&Affine::load(|lane| &lane_item(items, lane).2), &REGULAR);
    let orbits = Orbit::of(&table);
    let a: [OddDigits<WIDTH>; MAX_LANES] = from_fn(|lane| OddDigits::new(&lane_item(items, lane).0));
    let b: [RegularDigits; MAX_LANES] = from_fn(|lane| regular_digits_vartime(&lane_item(items, lane).1));
    let a_digits =
        if items.iter().all(|item| item.0 == Scalar::ZERO) { 0 } else { OddDigits::<WIDTH>::COUNT };

    for i in 0..a_digits {
        a.iter().for_each(|a| generator::prefetch_vartime(i * WIDTH / HALF, a.digit(i).0 as usize));
    }

    let (mut sum, mut empty) = (Jacobian::splat(&Point::INFINITY), Lanes::ALL);
    for position in (0..HALF).rev() {
        if (!empty).any_vartime::<F>() {
            sum.double();
        }
        if position % 3 == 0 {
            let digits: [Digit; MAX_LANES] = from_fn(|lane| b[lane][position / 3]);
            let term = gather(&orbits, &digits);
            let absent = Lanes::from_fn_vartime::<F>(|lane| digits[lane].present() == 0);
            if (absent | empty).any_vartime::<F>() {
                sum.add_term(&term, absent, &mut empty);
            } else {
                sum.add_distinct(&term, None);
            }
        }
        for half in 0..2 {
            let bit = position + half * HALF;
            if bit.is_multiple_of(WIDTH) && bit / WIDTH < a_digits {
                let term = generator_term::<F>(&a, half, bit / WIDTH);
                if empty.any_vartime::<F>() {
                    sum.add_term(&term.scale(&table.z), !Lanes::ALL, &mut empty);
                } else {
                    sum.add_distinct(&term, Some(&table.z));
                }
            }
        }
    }
    sum.z = sum.z.mul(&table.z);
    sum
}

/// Each lane's digit times its own point.
#[inline(always)]
fn gather<F: Field>(orbits: &[Orbit<F>], digits: &[Digit; MAX_LANES]) -> Affine<F> {
    let (mut x, mut y) = {
        let (x, y) = Orbit::coordinates_vartime(orbits, digits[0]);
        (*x, *y)
    };
    for (lane, &digit) in digits.iter().enumerate().take(F::LANES).skip(1) {
        x = F::select(Lanes(1 << lane), Orbit::coordinates_vartime(orbits, digit).0, &x);
    }
    for (lane, &digit) in digits.iter().enumerate().take(F::LANES).skip(1) {
        y = F::select(Lanes(1 << lane), Orbit::coordinates_vartime(orbits, digit).1, &y);
    }
    Affine { x, y: y.negate_in(Lanes::from_fn_vartime::<F>(|lane| digits[lane].negative() == 1)) }
}

/// Each lane's digit `i` of a, times the base of a generator table.
#[inline(always)]
fn generator_term<F: Field>(a: &[OddDigits<WIDTH>; MAX_LANES], table: usize, i: usize) -> Affine<F> {
    let entries: [AffinePoint; MAX_LANES] =
        from_fn(|lane| generator::entry_vartime(table, a[lane].digit(i).0 as usize));
    Affine::load(|lane| &entries[lane]).negate_in(Lanes::from_fn::<F>(|lane| a[lane].digit(i).1))
}
