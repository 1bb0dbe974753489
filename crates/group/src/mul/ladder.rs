//! a·G + b·P with one independent item in each lane.
//!
//! All lanes follow one schedule: a digit of b every three bits, and a digit of a every `WIDTH`. Someone who
//! picks P can make an addition exceptional. That leaves Z = 0 in its own lane, and that item alone is done again
//! by the single method. After a vector of mostly such items the next runs singly from the start, so that a batch
//! of them costs under 1.3 times a loop of single calls.

use super::generator::{self, HALF};
use super::mul_add_vartime;
use crate::eisenstein::{Digit, regular_digits_vartime};
use crate::formulas::{Affine, Jacobian};
use crate::lanes::{lane_item, push_lanes};
use crate::multiples::{Multiples, Orbit};
use crate::odd_digits::OddDigits;
use crate::parameters::{REGULAR, WIDTH};
use crate::{AffinePoint, Point, Scalar};
use alloc::vec::Vec;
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
        let single = |(a, b, p): &Item| mul_add_vartime(a, b, p);
        let mut redone = 0;
        for items in self.items.chunks(F::LANES) {
            // Alone, an item has no schedule to keep.
            if F::LANES == 1 || 2 * core::mem::take(&mut redone) > F::LANES {
                self.out.extend(items.iter().map(single));
                continue;
            }
            let start = self.out.len();
            push_lanes(self.out, &ladder::<F>(items), items.len());
            for (point, item) in self.out[start..].iter_mut().zip(items) {
                if point.is_infinity().into() {
                    (*point, redone) = (single(item), redone + 1);
                }
            }
        }
    }
}

/// Each lane's result, or Z = 0.
#[inline(always)]
fn ladder<F: Field>(items: &[Item]) -> Jacobian<F> {
    let table = Multiples::<F, _>::new(&Affine::load(|lane| &lane_item(items, lane).2), &REGULAR);
    let mut orbits = [Orbit::blank(); _];
    Orbit::fill(&mut orbits, &table);
    let (mut a, mut b) = ([OddDigits::<WIDTH>::default(); MAX_LANES], [[Digit::default(); _]; MAX_LANES]);
    let (a, b) = (&mut a[..F::LANES], &mut b[..F::LANES]);
    for lane in 0..F::LANES {
        let item = lane_item(items, lane);
        (a[lane], b[lane]) = (OddDigits::new(&item.0), regular_digits_vartime(&item.1));
    }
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
            let digit = |lane: usize| b[lane][position / 3];
            let term = gather(&orbits, digit);
            let absent = Lanes::from_fn_vartime::<F>(|lane| digit(lane).present() == 0);
            if (absent | empty).any_vartime::<F>() {
                sum.add_term(&term, absent, &mut empty);
            } else {
                sum.add_distinct(&term, None);
            }
        }
        for half in 0..2 {
            let bit = position + half * HALF;
            if bit.is_multiple_of(WIDTH) && bit / WIDTH < a_digits {
                let term = generator_term::<F>(a, half, bit / WIDTH);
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
fn gather<F: Field>(orbits: &[Orbit<F>], digit: impl Fn(usize) -> Digit) -> Affine<F> {
    let (mut x, mut y) = {
        let (x, y) = Orbit::coordinates_vartime(orbits, digit(0));
        (*x, *y)
    };
    for lane in 1..F::LANES {
        x = F::select(Lanes(1 << lane), Orbit::coordinates_vartime(orbits, digit(lane)).0, &x);
    }
    for lane in 1..F::LANES {
        y = F::select(Lanes(1 << lane), Orbit::coordinates_vartime(orbits, digit(lane)).1, &y);
    }
    Affine { x, y: y.negate_in(Lanes::from_fn_vartime::<F>(|lane| digit(lane).negative() == 1)) }
}

/// Each lane's digit `i` of a, times the base of a generator table.
#[inline(always)]
fn generator_term<F: Field>(a: &[OddDigits<WIDTH>], table: usize, i: usize) -> Affine<F> {
    let mut entries = [AffinePoint::GENERATOR; MAX_LANES];
    for (entry, a) in entries.iter_mut().zip(a) {
        *entry = generator::entry_vartime(table, a.digit(i).0 as usize);
    }
    Affine::load(|lane| &entries[lane]).negate_in(Lanes::from_fn::<F>(|lane| a[lane].digit(i).1))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A broken ladder would only be slow, as an item that it loses is done again.
    #[test]
    fn an_ordinary_item_is_finished_in_its_lane() {
        struct Alone<'a>(&'a [Item]);
        impl Kernel for Alone<'_> {
            type Output = ();
            fn run<F: Field>(self) {
                for items in self.0.chunks(F::LANES) {
                    for (point, (a, b, p)) in ladder::<F>(items).to_points().iter().zip(items) {
                        assert_eq!(*point, mul_add_vartime(a, b, p));
                    }
                }
            }
        }
        let k = |i: u64| Scalar::from(i + 1000).invert();
        let p = mul_add_vartime(&k(0), &Scalar::ZERO, &AffinePoint::GENERATOR).to_affine().unwrap();
        let items =
            Vec::from_iter((1..=16).map(|i| (k(i), if i % 3 == 0 { i.into() } else { k(i + 20) }, p)));
        fastk1_field::internal::run_batch(Alone(&items));
    }
}
