//! Σ kⱼ·Pⱼ over fixed bases, with a table of odd multiples for each.
//!
//! Write the scalars' odd digits (see `OddDigits`) as a matrix, with a row for each term. Column i sums to
//! Cᵢ = Σ dⱼᵢ·Pⱼ, and Horner's rule gives Σ 2^(W·i)·Cᵢ. The columns are independent, so they fill the lanes and
//! add in lockstep, and all the lanes of a vector read one table.
//!
//! **Nobody may know a relation between the bases, and a sum may use each only once.** An exceptional addition
//! would then be such a relation. Within a column, its coefficients are digits, which are odd and so not zero. In
//! Horner's rule they are odd too, and smaller than n before the last addition, which is therefore the only complete
//! one. This holds whoever chooses the scalars.

use alloc::{vec, vec::Vec};
use core::array::from_fn;
use fastk1_field::backend::{Field, Kernel, Lanes, MAX_LANES, run_batch, run_single};
use fastk1_group::backend::{
    Affine, Jacobian, OddDigits, Pair, add_pairs, affine_unchecked, to_affine_unchecked,
};
use fastk1_group::{AffinePoint, FieldElement, Point, Scalar};
use zeroize::Zeroize;

/// The most partial sums for a column: enough to hide the inversions, and few enough to stay in the cache.
const ROWS: usize = 16;

/// The odd multiples below 2^W of some bases. A sum is constant-time if both methods are.
pub trait Tables<const W: usize> {
    /// Digit `column(lane)` times a base in each lane, with y at magnitude 2. The columns ascend by at most one.
    fn terms<F: Field>(
        &self,
        base: usize,
        digits: &OddDigits<W>,
        column: impl Fn(usize) -> usize,
    ) -> Affine<F>;

    /// Inverts each value.
    fn invert(values: &mut [FieldElement]);
}

/// The first `N` odd multiples of a public point.
pub fn odd_multiples_vartime<const N: usize>(base: &AffinePoint) -> [AffinePoint; N] {
    let (mut multiples, twice) = ([Point::from(*base); N], Point::from(*base).double());
    for i in 1..N {
        multiples[i] = multiples[i - 1] + twice;
    }
    let mut inverses = multiples.each_ref().map(|multiple| multiple.jacobian()[2]);
    FieldElement::invert_batch_vartime(&mut inverses);
    from_fn(|i| to_affine_unchecked(&multiples[i], &inverses[i]).expect("a small multiple is finite"))
}

/// Σ k·P over the terms (k, the index of P). It wipes what it allocates.
pub fn sum_by_columns<const W: usize>(tables: &impl Tables<W>, terms: &[(Scalar, usize)]) -> Point {
    if terms.is_empty() {
        return Point::INFINITY;
    }
    let mut digits: Vec<_> = terms.iter().map(|(k, _)| OddDigits::new(k)).collect();
    let mut columns = vec![AffinePoint::GENERATOR; OddDigits::<W>::COUNT];
    run_batch(Columns { tables, terms, digits: &digits, out: &mut columns });
    let sum = run_single(Horner::<W>(&columns));
    digits[..].zeroize();
    columns.iter_mut().zeroize();
    sum
}

struct Columns<'a, T, const W: usize> {
    tables: &'a T,
    terms: &'a [(Scalar, usize)],
    digits: &'a [OddDigits<W>],
    out: &'a mut [AffinePoint],
}

impl<T: Tables<W>, const W: usize> Columns<'_, T, W> {
    /// A lane's column. Spare lanes repeat the last.
    #[inline(always)]
    fn column<F: Field>(vector: usize, lane: usize) -> usize {
        (vector * F::LANES + lane).min(OddDigits::<W>::COUNT - 1)
    }

    /// One vector of a term's digits, times its base.
    #[inline(always)]
    fn term<F: Field>(&self, term: usize, vector: usize) -> Affine<F> {
        self.tables.terms(self.terms[term].1, &self.digits[term], |lane| Self::column::<F>(vector, lane))
    }
}

impl<T: Tables<W>, const W: usize> Kernel for Columns<'_, T, W> {
    type Output = ();

    #[inline(always)]
    fn run<F: Field>(self) {
        let (vectors, terms) = (OddDigits::<W>::COUNT.div_ceil(F::LANES), self.terms.len());
        let mut rows = terms.div_ceil(terms.div_ceil(ROWS));
        let mut pairs = vec![Pair::<F>::blank(); rows * vectors];
        for (i, pair) in pairs.iter_mut().enumerate() {
            let Affine { x, y } = self.term::<F>(i / vectors, i % vectors);
            pair.sum.assign(&x, &y.reduce());
        }
        for first in (rows..terms).step_by(rows) {
            add_pairs(
                &mut pairs[..rows.min(terms - first) * vectors],
                #[inline(always)]
                |i, pair| {
                    let Affine { x, y } = self.term::<F>(first + i / vectors, i % vectors);
                    pair.addend.assign(&x, &y);
                },
                T::invert,
            );
        }
        while rows > 1 {
            let (kept, merged) = pairs.split_at_mut(rows.div_ceil(2) * vectors);
            add_pairs(
                &mut kept[..rows / 2 * vectors],
                #[inline(always)]
                |i, pair| pair.addend.assign(&merged[i].sum.x, &merged[i].sum.y),
                T::invert,
            );
            rows = rows.div_ceil(2);
        }
        for (vector, pair) in pairs[..vectors].iter().enumerate() {
            let x = pair.sum.x.to_array();
            pair.sum
                .y
                .store(|lane, y| self.out[Self::column::<F>(vector, lane)] = affine_unchecked(x[lane], y));
        }
        pairs.fill(Pair::blank());
        zeroize::optimization_barrier(&pairs[..]);
    }
}

struct Horner<'a, const W: usize>(&'a [AffinePoint]);

impl<const W: usize> Kernel for Horner<'_, W> {
    type Output = Point;

    #[inline(always)]
    fn run<F: Field>(self) -> Point {
        let top = self.0.len() - 1;
        let mut sum = Jacobian::<F>::splat(&self.0[top].into());
        for i in (0..top).rev() {
            for _ in 0..W {
                sum.double();
            }
            let column = Affine::load(|_| &self.0[i]);
            if i == 0 { sum.add_complete(&column) } else { sum.add_distinct(&column, None) }
        }
        sum.to_points()[0]
    }
}

/// The bits in a public digit. A base's table takes 8 KiB.
const WIDE: usize = 8;

/// Bases with no known relation, prepared for sums with **public** scalars.
#[derive(Clone)]
pub struct PublicBases(Vec<AffinePoint>);

impl PublicBases {
    const ENTRIES: usize = 1 << (WIDE - 1);

    /// Builds the tables.
    pub fn new(bases: &[AffinePoint]) -> Self {
        let mut entries = Vec::with_capacity(bases.len() * Self::ENTRIES);
        bases.iter().for_each(|base| entries.extend(odd_multiples_vartime::<{ Self::ENTRIES }>(base)));
        PublicBases(entries)
    }

    /// Σ k·P over the terms (k, the index of P), in which no index may repeat.
    pub fn sum_vartime(&self, terms: &[(Scalar, usize)]) -> Point {
        sum_by_columns(self, terms)
    }
}

impl Tables<WIDE> for PublicBases {
    #[inline(always)]
    fn terms<F: Field>(
        &self,
        base: usize,
        digits: &OddDigits<WIDE>,
        column: impl Fn(usize) -> usize,
    ) -> Affine<F> {
        let mut entries = [&self.0[0]; MAX_LANES];
        let negative = Lanes::from_fn::<F>(
            #[inline(always)]
            |lane| {
                let (index, negative) = digits.digit(column(lane));
                entries[lane] = &self.0[base * Self::ENTRIES + index as usize];
                negative
            },
        );
        Affine::load(|lane| entries[lane]).negate_in(negative)
    }

    fn invert(values: &mut [FieldElement]) {
        FieldElement::invert_batch_vartime(values)
    }
}
