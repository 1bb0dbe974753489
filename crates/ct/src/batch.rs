//! The two multiplications with one item in each lane.

use crate::digits::regular_digits;
use crate::factor;
use crate::fixed_base::{self, GENERATOR, Tables};
use crate::parameters::{W, wide};
use crate::variable_base::{self, DIGITS, LaneDigits, ladder};
use crate::windows::{Table, WIDE, Window, term};
use alloc::{vec, vec::Vec};
use fastk1_base::backend::{Depth, guard};
use fastk1_field::FieldElement;
use fastk1_field::backend::{Field, Kernel, MAX_LANES, run_batch};
use fastk1_group::backend::{
    Affine, Jacobian, OddDigits, Pair, RegularDigits, Source, add_in_turns, in_lanes, lane_item, push_lanes,
};
use fastk1_group::{AffinePoint, Point, Scalar};
use zeroize::Zeroizing;

/// The most items in lockstep, so that they stay in the second-level cache.
const LOCKSTEP_MAX: usize = 1024;

/// The fewest items for which affine additions save more than their shared inversions cost.
/// IFMA's quick products move that point to about 200.
///
/// One lane gains from 40 and AVX2 from 52. But affine sums have no Z, and where it [varies](factor::varies) that is worth more
/// than the gain below 88, which on AVX2 is an eighth at most.
const fn lockstep_min(lanes: usize) -> usize {
    match lanes {
        8 => 200,
        _ if factor::varies(lanes) => 88,
        _ => 40,
    }
}

/// k·G for each scalar.
#[cfg_attr(not(any(debug_assertions, feature = "shared-kernels")), inline)]
pub fn mul_generator_batch(scalars: &[Scalar]) -> Vec<Point> {
    guard(Depth::Lanes, || mul_generator_plus_batch(scalars, None))
}

/// k·G in affine form for each scalar, where the points are to be published.
#[cfg_attr(not(any(debug_assertions, feature = "shared-kernels")), inline)]
pub fn public_multiples(scalars: &[Scalar]) -> Vec<Option<AffinePoint>> {
    Point::to_affine_batch(&Zeroizing::new(mul_generator_plus_batch(scalars, None)))
}

/// k·G + offset for each scalar.
#[cfg_attr(not(any(debug_assertions, feature = "shared-kernels")), inline)]
pub fn mul_generator_plus_batch(scalars: &[Scalar], offset: Option<&AffinePoint>) -> Vec<Point> {
    mul_fixed_batch(GENERATOR, &WIDE, scalars, offset)
}

/// k·B + offset for each scalar, with B's tables. The wide one may be empty.
#[cfg_attr(not(any(debug_assertions, feature = "shared-kernels")), inline)]
pub fn mul_fixed_batch(
    tables: Tables,
    wide: &[Window<{ wide::ENTRIES }>],
    scalars: &[Scalar],
    offset: Option<&AffinePoint>,
) -> Vec<Point> {
    let (together, alone) = scalars.split_at(in_lanes(scalars.len()));
    let mut out = Vec::with_capacity(scalars.len());
    let chunks = together.len().div_ceil(LOCKSTEP_MAX).max(1);
    for scalars in together.chunks(together.len().div_ceil(chunks).max(1).next_multiple_of(MAX_LANES)) {
        run_batch(FixedBase { table: tables.windows, wide, scalars, offset, out: &mut out });
    }
    out.extend(alone.iter().map(|k| fixed_base::single(tables, k, offset, None)));
    out
}

struct FixedBase<'a> {
    table: &'a Table,
    wide: &'a [Window<{ wide::ENTRIES }>],
    scalars: &'a [Scalar],
    offset: Option<&'a AffinePoint>,
    out: &'a mut Vec<Point>,
}

impl Kernel for FixedBase<'_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Field>(self) {
        let (table, wide) = (self.table, self.wide);
        // A condition of its own, so that no other back end compiles what is inside.
        #[allow(clippy::collapsible_if)]
        if const { F::LANES >= 4 } {
            if !wide.is_empty() && self.scalars.len() >= lockstep_min(F::LANES) {
                return self.with_table::<F, { wide::W }, _>(wide);
            }
        }
        self.with_table::<F, W, _>(table)
    }
}

impl FixedBase<'_> {
    #[inline(always)]
    fn with_table<F: Field, const W: usize, const N: usize>(self, table: &[Window<N>]) {
        let digits = Zeroizing::new(self.scalars.iter().map(OddDigits::<W>::new).collect::<Vec<_>>());
        let mut windows = Windows { table, digits: &digits };
        let mut pairs =
            if digits.len() >= lockstep_min(F::LANES) { windows.lockstep::<F>() } else { Vec::new() };
        let z = if pairs.is_empty() { factor::for_batch(&self.scalars[0]) } else { None };
        for (i, digits) in digits.chunks(F::LANES).enumerate() {
            let of_lane = |lane| lane_item(digits, lane);
            let mut sum = match pairs.get(i) {
                Some(pair) => Jacobian::from_affine(&pair.sum),
                None => fixed_base::sum_lower(table, of_lane, z.as_deref()),
            };
            fixed_base::finish(&mut sum, table, of_lane, self.offset);
            push_lanes(self.out, &sum, digits.len());
        }
        pairs.fill(Pair::blank());
        zeroize::optimization_barrier(&pairs[..]);
    }
}

struct Windows<'a, const W: usize, const N: usize> {
    table: &'a [Window<N>],
    digits: &'a [OddDigits<W>],
}

impl<const W: usize, const N: usize> Windows<'_, W, N> {
    /// A window's term for the scalars of vector `i`.
    #[inline(always)]
    fn term<F: Field>(&self, window: usize, i: usize) -> Affine<F> {
        term(self.table, |lane| lane_item(self.digits, i * F::LANES + lane), window)
    }

    /// Sums every window but the last in affine coordinates. `fixed_base` proves that no denominator is zero.
    #[inline(always)]
    fn lockstep<F: Field>(&mut self) -> Vec<Pair<F>> {
        let mut pairs = vec![Pair::<F>::blank(); self.digits.len().div_ceil(F::LANES)];
        for (i, pair) in pairs.iter_mut().enumerate() {
            let Affine { x, y } = self.term::<F>(0, i);
            pair.sum.assign(&x, &y.reduce());
        }
        add_in_turns(&mut pairs, self.table.len() - 2, self);
        pairs
    }
}

/// Each turn adds the next window. Eight lanes look its y up late, and the compiler drops the half of a lookup that is not
/// used. With fewer, finding the digits twice costs more than storing the y.
impl<F: Field, const W: usize, const N: usize> Source<F> for Windows<'_, W, N> {
    #[inline(always)]
    fn fill(&mut self, turn: usize, i: usize, pair: &mut Pair<F>) {
        let Affine { x, y } = self.term(turn + 1, i);
        pair.addend.x.assign(&x);
        if F::LANES < 8 {
            pair.addend.y.assign(&y);
        }
    }

    fn invert(&mut self, products: &mut [FieldElement]) {
        FieldElement::invert_batch(products)
    }

    #[inline(always)]
    fn ys(&self, turn: usize, i: usize) -> [Option<F>; 2] {
        [None, if F::LANES < 8 { None } else { Some(self.term(turn + 1, i).y) }]
    }
}

/// k·P for each (k, P).
#[cfg_attr(not(any(debug_assertions, feature = "shared-kernels")), inline)]
pub fn mul_batch(terms: &[(Scalar, AffinePoint)]) -> Vec<Point> {
    guard(Depth::Lanes, || {
        let (together, alone) = terms.split_at(in_lanes(terms.len()));
        let mut out = Vec::with_capacity(terms.len());
        for terms in together.chunks(8 * MAX_LANES) {
            let digits = Zeroizing::new(terms.iter().map(|(k, _)| regular_digits(k)).collect::<Vec<_>>());
            let points = Zeroizing::new(terms.iter().map(|term| term.1).collect::<Vec<_>>());
            let z = factor::for_batch(&terms[0].0);
            run_batch(VariableBase { digits: &digits, points: &points, z: z.as_deref(), out: &mut out });
        }
        out.extend(alone.iter().map(|(k, p)| variable_base::single(k, p, None)));
        out
    })
}

/// k·P for one k and each P.
#[cfg_attr(not(any(debug_assertions, feature = "shared-kernels")), inline)]
pub fn mul_each(k: &Scalar, points: &[AffinePoint]) -> Vec<Point> {
    let (together, alone) = points.split_at(in_lanes(points.len()));
    let mut out = Vec::with_capacity(points.len());
    if !together.is_empty() {
        let (digits, z) = (Zeroizing::new([regular_digits(k)]), factor::for_batch(k));
        run_batch(VariableBase { digits: &*digits, points: together, z: z.as_deref(), out: &mut out });
    }
    out.extend(alone.iter().map(|p| variable_base::single(k, p, None)));
    out
}

/// There is a scalar for each point, or one for all.
struct VariableBase<'a> {
    digits: &'a [RegularDigits],
    points: &'a [AffinePoint],
    z: Option<&'a FieldElement>,
    out: &'a mut Vec<Point>,
}

impl Kernel for VariableBase<'_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Field>(self) {
        let mut by_position = [LaneDigits::default(); DIGITS];
        for (i, points) in self.points.chunks(F::LANES).enumerate() {
            if i * F::LANES < self.digits.len() {
                transpose::<F>(&self.digits[i * F::LANES..], &mut by_position);
            }
            let product = ladder::<F>(
                |position| by_position[position],
                &Affine::load(|lane| lane_item(points, lane)),
                self.z,
            );
            push_lanes(self.out, &product, points.len());
        }
    }
}

/// Lays out the first scalars' digits by position. Inlined, this would be compiled to scatters, which are slow.
#[inline(never)]
fn transpose<F: Field>(digits: &[RegularDigits], by_position: &mut [LaneDigits; DIGITS]) {
    for (position, all) in by_position.iter_mut().enumerate() {
        *all = LaneDigits::new::<F>(|lane| lane_item(digits, lane)[position]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_scalar_times_many_points_equals_the_product_of_their_logarithms() {
        let k = Scalar::from(7).invert();
        for length in 0..10 {
            let logarithms: Vec<_> = (1..=length).map(Scalar::from).collect();
            let points = logarithms.iter().filter_map(|i| crate::mul_generator(i).to_affine());
            let expected: Vec<_> = logarithms.iter().map(|&i| crate::mul_generator(&(k * i))).collect();
            assert_eq!(mul_each(&k, &points.collect::<Vec<_>>()), expected);
        }
    }
}
