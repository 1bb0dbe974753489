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
use core::array::from_fn;
use core::hint::select_unpredictable;
use fastk1_field::backend::{Field, Kernel, Lanes, MAX_LANES};
use fastk1_field::framed;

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
        let (mut orbits, mut redone) = ([Orbit::blank(); _], 0);
        for items in self.items.chunks(F::LANES) {
            // Alone, an item has no schedule to keep.
            if F::LANES == 1 || 2 * core::mem::take(&mut redone) > F::LANES {
                self.out.extend(items.iter().map(single));
                continue;
            }
            let start = self.out.len();
            push_lanes(self.out, &ladder::<F>(items, &mut orbits), items.len());
            for (point, item) in self.out[start..].iter_mut().zip(items) {
                if point.is_infinity().into() {
                    (*point, redone) = (single(item), redone + 1);
                }
            }
        }
    }
}

/// Each lane's result, or Z = 0. `orbits` is only room.
#[inline(always)]
fn ladder<F: Field>(items: &[Item], orbits: &mut [Orbit<F>; REGULAR.steps.len()]) -> Jacobian<F> {
    let mut table = Multiples::<F, _>::blank();
    table.fill(&Affine::load(|lane| &lane_item(items, lane).2), &REGULAR);
    Orbit::fill(orbits, &table);
    for y in &mut table.y {
        y.assign(&y.neg());
    }
    let minus_y = &table.y;
    let mut b = [[Digit::default(); _]; MAX_LANES];
    for (lane, digits) in (0..F::LANES).step_by(2).zip(b.as_chunks_mut().0) {
        *digits = regular_digits_vartime([&lane_item(items, lane).1, &lane_item(items, lane + 1).1]);
    }
    let a: [_; MAX_LANES] = from_fn(|lane| OddDigits::<WIDTH>::new(&lane_item(items, lane).0));
    let a_digits =
        if items.iter().all(|item| item.0 == Scalar::ZERO) { 0 } else { OddDigits::<WIDTH>::COUNT };
    // Each half's next digits are found a turn ahead, while their entries travel to the cache.
    let in_halves = [a_digits.min(HALF.div_ceil(WIDTH)), a_digits];
    let mut next = [0, 1].map(|half| Entries::find::<F>(&a, half, in_halves[half].saturating_sub(1)));

    let (mut sum, mut empty) = (Jacobian::splat(&Point::INFINITY), Lanes::ALL);
    for position in (0..HALF).rev() {
        if (!empty).any_vartime::<F>() {
            sum.double();
        }
        if position % 3 == 0 {
            let digit = |lane: usize| b[lane][position / 3];
            let term = gather(orbits, minus_y, digit);
            let absent = Lanes::from_fn_vartime::<F>(|lane| digit(lane).present() == 0);
            if (absent | empty).any_vartime::<F>() {
                sum.add_term(&term, absent, &mut empty);
            } else {
                sum.add_distinct(&term, None);
            }
        }
        for (half, next) in next.iter_mut().enumerate() {
            let bit = position + half * HALF;
            if bit.is_multiple_of(WIDTH) && bit / WIDTH < a_digits {
                let term = next.load::<F>(half);
                *next = Entries::find::<F>(&a, half, (bit / WIDTH).saturating_sub(1));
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
fn gather<F: Field>(orbits: &[Orbit<F>], minus_y: &[F], digit: impl Fn(usize) -> Digit) -> Affine<F> {
    let (mut xs, mut ys) = ([&minus_y[0]; MAX_LANES], [&minus_y[0]; MAX_LANES]);
    for lane in 0..F::LANES {
        let (x, y) = Orbit::coordinates_vartime(orbits, digit(lane));
        (xs[lane], ys[lane]) =
            (x, select_unpredictable(digit(lane).negative() == 1, &minus_y[digit(lane).entry()], y));
    }
    framed!(Affine { x: F::gather_vartime(&xs), y: F::gather_vartime(&ys) })
}

/// Each lane's entry in a generator table, and the lanes that subtract theirs.
struct Entries([u32; MAX_LANES], Lanes);

impl Entries {
    /// Those of digit `i`.
    #[inline(always)]
    fn find<F: Field>(a: &[OddDigits<WIDTH>; MAX_LANES], table: usize, i: usize) -> Self {
        let mut indices = [0; MAX_LANES];
        let negative = Lanes::from_fn::<F>(|lane| {
            let negative;
            (indices[lane], negative) = a[lane].digit(i);
            generator::prefetch_vartime(table, indices[lane] as usize);
            negative
        });
        Entries(indices, negative)
    }

    #[inline(always)]
    fn load<F: Field>(&self, table: usize) -> Affine<F> {
        let mut entries = [AffinePoint::GENERATOR; MAX_LANES];
        for (entry, &index) in entries.iter_mut().zip(&self.0).take(F::LANES) {
            *entry = generator::entry_vartime(table, index as usize);
        }
        Affine::load(|lane| &entries[lane]).negate_in(self.1)
    }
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
                    for (point, (a, b, p)) in
                        ladder::<F>(items, &mut [Orbit::blank(); _]).to_points().iter().zip(items)
                    {
                        assert_eq!(*point, mul_add_vartime(a, b, p));
                    }
                }
            }
        }
        let k = |i: u64| Scalar::from(i + 1000).invert();
        let p = mul_add_vartime(&k(0), &Scalar::ZERO, &AffinePoint::GENERATOR).to_affine().unwrap();
        let items =
            Vec::from_iter((1..=16).map(|i| (k(i), if i % 3 == 0 { i.into() } else { k(i + 20) }, p)));
        fastk1_field::backend::run_batch(Alone(&items));
    }
}
