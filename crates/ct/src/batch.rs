//! The two multiplications with one item in each lane.

use crate::fixed_base::{self, Digits, LAST};
use crate::variable_base::{self, ladder};
use alloc::{vec, vec::Vec};
use fastk1_field::FieldElement;
use fastk1_field::internal::{Field, Kernel, MAX_LANES, run_batch};
use fastk1_group::internal::{
    Affine, Jacobian, Pair, add_pairs, in_lanes, lane_item, push_lanes, regular_digits,
};
use fastk1_group::{AffinePoint, Point, Scalar};
use zeroize::Zeroizing;

/// The most items in lockstep, so that they stay in the second-level cache.
const LOCKSTEP_MAX: usize = 1024;

/// The fewest items for which affine additions save more than their shared inversions cost.
const LOCKSTEP_MIN: usize = 64;

/// k·G for each scalar.
pub fn mul_generator_batch(scalars: &[Scalar]) -> Vec<Point> {
    mul_generator_plus_batch(scalars, None)
}

/// k·G + offset for each scalar.
pub fn mul_generator_plus_batch(scalars: &[Scalar], offset: Option<&AffinePoint>) -> Vec<Point> {
    let (together, alone) = scalars.split_at(in_lanes(scalars.len()));
    let mut out = Vec::with_capacity(scalars.len());
    for scalars in together.chunks(LOCKSTEP_MAX) {
        let digits = Zeroizing::new(scalars.iter().map(Digits::new).collect::<Vec<_>>());
        run_batch(FixedBase { digits: &digits, offset, out: &mut out });
    }
    out.extend(alone.iter().map(|k| fixed_base::single(k, offset, None)));
    out
}

struct FixedBase<'a> {
    digits: &'a [Digits],
    offset: Option<&'a AffinePoint>,
    out: &'a mut Vec<Point>,
}

impl Kernel for FixedBase<'_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Field>(self) {
        let mut pairs =
            if self.digits.len() >= LOCKSTEP_MIN { lockstep::<F>(self.digits) } else { Vec::new() };
        for (i, digits) in self.digits.chunks(F::LANES).enumerate() {
            let of_lane = |lane| lane_item(digits, lane);
            let mut sum = match pairs.get(i) {
                Some(pair) => Jacobian::from_affine(&pair.sum),
                None => fixed_base::lower_windows::<F>(of_lane, None),
            };
            fixed_base::finish(&mut sum, of_lane, self.offset);
            push_lanes(self.out, &sum, digits.len());
        }
        pairs.fill(Pair::blank());
        zeroize::optimization_barrier(&pairs[..]);
    }
}

/// Sums every window but the last in affine coordinates. `fixed_base` proves that no denominator is zero.
#[inline(always)]
fn lockstep<F: Field>(digits: &[Digits]) -> Vec<Pair<F>> {
    let mut pairs = vec![Pair::<F>::blank(); digits.len().div_ceil(F::LANES)];
    for (pair, digits) in pairs.iter_mut().zip(digits.chunks(F::LANES)) {
        let Affine { x, y } = fixed_base::term::<F>(|lane| lane_item(digits, lane), 0);
        pair.sum = Affine { x, y: y.reduce() };
    }
    for window in 1..LAST {
        add_pairs(
            &mut pairs,
            #[inline(always)]
            |i, pair| pair.addend = fixed_base::term(|lane| lane_item(digits, i * F::LANES + lane), window),
            FieldElement::invert_batch,
        );
    }
    pairs
}

/// k·P for each (k, P).
pub fn mul_batch(terms: &[(Scalar, AffinePoint)]) -> Vec<Point> {
    let (together, alone) = terms.split_at(in_lanes(terms.len()));
    let mut out = Vec::with_capacity(terms.len());
    for terms in together.chunks(MAX_LANES) {
        let mut digits = Zeroizing::new([[Default::default(); _]; MAX_LANES]);
        digits.iter_mut().zip(terms).for_each(|(digits, (k, _))| *digits = regular_digits(k));
        let points: [_; MAX_LANES] = core::array::from_fn(|lane| lane_item(terms, lane).1);
        run_batch(VariableBase {
            digits: &digits[..terms.len()],
            points: &points[..terms.len()],
            out: &mut out,
        });
    }
    out.extend(alone.iter().map(|(k, p)| variable_base::single(k, p, None)));
    out
}

/// k·P for one k and each P.
pub fn mul_each(k: &Scalar, points: &[AffinePoint]) -> Vec<Point> {
    let (together, alone) = points.split_at(in_lanes(points.len()));
    let mut out = Vec::with_capacity(points.len());
    if !together.is_empty() {
        let digits = Zeroizing::new([regular_digits(k)]);
        run_batch(VariableBase { digits: &*digits, points: together, out: &mut out });
    }
    out.extend(alone.iter().map(|p| variable_base::single(k, p, None)));
    out
}

/// Points past the last scalar share it.
struct VariableBase<'a> {
    digits: &'a [fastk1_group::internal::RegularDigits],
    points: &'a [AffinePoint],
    out: &'a mut Vec<Point>,
}

impl Kernel for VariableBase<'_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Field>(self) {
        for (i, points) in self.points.chunks(F::LANES).enumerate() {
            let digits = |lane| lane_item(self.digits, i * F::LANES + lane);
            let product = ladder::<F>(digits, &Affine::load(|lane| lane_item(points, lane)), None);
            push_lanes(self.out, &product, points.len());
        }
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
