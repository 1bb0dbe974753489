//! k·B for a fixed B, as a sum of one table entry for each window of k, with no doubling.
//!
//! The digits dᵢ are odd (see `OddDigits`), and window i holds the odd multiples of 2^(W·i)·B. They are added from
//! the lowest up. Where the CPU has lanes, each lane sums a run of windows, and the runs are then added in order.
//!
//! **Only the last addition can be exceptional.** Each addition has a sum S of windows below some i on one side, so
//! 0 < |S| < 2^(W·i). On the other is a sum T that starts at window i, an odd multiple of 2^(W·i). So S, T and
//! S ± T are not zero. They are below n until the last window, which therefore uses the complete addition.

use crate::windows::{Digits, Table, term};
use fastk1_field::FieldElement;
use fastk1_field::internal::{Field, Kernel, Lanes, MAX_LANES, run_batch, run_single};
use fastk1_group::internal::{Affine, Jacobian};
use fastk1_group::{AffinePoint, Point, Scalar};
use zeroize::Zeroizing;

pub const LAST: usize = Digits::COUNT - 1;

/// A first term in Jacobian coordinates, with a Z that may be random.
#[inline(always)]
pub fn start<F: Field>(term: &Affine<F>, z: Option<&FieldElement>) -> Jacobian<F> {
    let sum = Jacobian::from_affine(term);
    if let Some(z) = z { sum.scale(&F::splat(z)) } else { sum }
}

/// Adds the windows from `first` up, and the offset if there is one.
#[inline(always)]
pub fn finish<'a, F: Field>(
    sum: &mut Jacobian<F>,
    table: &Table,
    digits: impl Fn(usize) -> &'a Digits,
    first: usize,
    offset: Option<&AffinePoint>,
) {
    for i in first..=LAST {
        let term = term(table, &digits, i);
        if i < LAST { sum.add_distinct(&term, None) } else { sum.add_complete(&term) }
    }
    if let Some(offset) = offset {
        sum.add_complete(&Affine::load(|_| offset));
    }
}

/// k·B + offset, from a non-zero Z.
pub fn single(table: &Table, k: &Scalar, offset: Option<&AffinePoint>, z: Option<&FieldElement>) -> Point {
    run_batch(Single { table, digits: &Zeroizing::new(Digits::new(k)), offset, z })
}

#[derive(Clone, Copy)]
struct Single<'a> {
    table: &'a Table,
    digits: &'a Digits,
    offset: Option<&'a AffinePoint>,
    z: Option<&'a FieldElement>,
}

impl Kernel for Single<'_> {
    type Output = Point;

    #[inline(always)]
    fn run<F: Field>(self) -> Point {
        if F::LANES == 1 {
            return self.rest(start(&term::<F>(self.table, |_| self.digits, 0), self.z), 1);
        }
        let length = (LAST / F::LANES).max(1);
        let runs = F::LANES.min(LAST / length);
        let mut sum = start(&self.step::<F>(runs, length, 0), self.z);
        for step in 1..length {
            sum.add_distinct(&self.step(runs, length, step), None);
        }
        run_single(Join { single: self, runs: &sum.to_points()[..runs], length })
    }
}

impl Single<'_> {
    /// The term at `step` of each run, one in each lane.
    #[inline(always)]
    fn step<F: Field>(self, runs: usize, length: usize, step: usize) -> Affine<F> {
        let window = |lane: usize| lane.min(runs - 1) * length + step;
        let mut entries = [[FieldElement::ZERO; 2]; MAX_LANES];
        run_single(Entries { single: self, window, out: &mut entries[..F::LANES] });
        let negative = Lanes::from_fn::<F>(|lane| self.digits.digit(window(lane)).1);
        Affine {
            x: F::load(|lane| &entries[lane][0]),
            y: F::load(|lane| &entries[lane][1]).negate_in(negative),
        }
    }

    #[inline(always)]
    fn rest<F: Field>(self, mut sum: Jacobian<F>, first: usize) -> Point {
        finish(&mut sum, self.table, |_| self.digits, first, self.offset);
        sum.to_points()[0]
    }
}

/// Looks up each lane's entry. The lanes read different windows, so they take turns.
struct Entries<'a, W> {
    single: Single<'a>,
    window: W,
    out: &'a mut [[FieldElement; 2]],
}

impl<W: Fn(usize) -> usize> Kernel for Entries<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<F: Field>(self) {
        for (lane, out) in self.out.iter_mut().enumerate() {
            let window = (self.window)(lane);
            let index = self.single.digits.digit(window).0;
            let [x, y] = F::lookup(&self.single.table[window].0, |_| index);
            *out = [x.first(), y.first()];
        }
    }
}

/// Adds up the lanes' runs, and the windows that were left over.
struct Join<'a> {
    single: Single<'a>,
    runs: &'a [Point],
    length: usize,
}

impl Kernel for Join<'_> {
    type Output = Point;

    #[inline(always)]
    fn run<F: Field>(self) -> Point {
        let mut sum = Jacobian::<F>::splat(&self.runs[0]);
        for run in &self.runs[1..] {
            sum.add_jacobian(
                &Jacobian::splat(run),
                #[inline(always)]
                |sum, run| sum.add_distinct(run, None),
            );
        }
        self.single.rest(sum, self.runs.len() * self.length)
    }
}
