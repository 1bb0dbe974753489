//! Strauss's method: a few multiplications share one run of doublings, and each adds only where it has a digit.

use super::generator::{self, HALF};
use crate::across::{Across, AcrossMultiples};
use crate::eisenstein::{Digit, SparseDigits, sparse_digits_vartime};
use crate::formulas::{Affine, Jacobian};
use crate::multiples::{Multiples, Orbit};
use crate::parameters::SPARSE;
use crate::{AffinePoint, FieldElement, Point, Scalar};
use fastk1_field::backend::{Field, Kernel, Spread, Unit, run_across, run_single};

/// generator·G + Σ k·P over at most `N` public terms.
#[derive(Clone, Copy)]
pub struct Strauss<'a, const N: usize> {
    pub generator: &'a Scalar,
    pub terms: &'a [(Scalar, AffinePoint)],
}

/// One step of the sum.
enum Step {
    Double,
    /// Adds a digit times the term with this index.
    Term(usize, Digit),
    /// Adds a multiple of G, or subtracts it.
    Generator(AffinePoint, bool),
}

impl<const N: usize> Spread for Strauss<'_, N> {
    type Output = Point;

    #[inline(always)]
    fn run<V: Unit>(self) -> Point {
        let (mut tables, mut digits) = ([AcrossMultiples::blank(); N], [[Digit::default(); _]; N]);
        for ((table, digits), (k, point)) in tables.iter_mut().zip(&mut digits).zip(self.terms) {
            table.fill(&Across::from_affine(point), &SPARSE);
            *digits = sparse_digits_vartime(k);
        }
        let mut sum = Across::<V::Quad>::infinity();
        self.for_each_step(
            &digits,
            #[inline(always)]
            |step| {
                sum = match step {
                    Step::Double => sum.double(),
                    Step::Term(i, digit) => sum.add_inline(&tables[i].term_vartime(digit)),
                    Step::Generator(entry, negative) => {
                        let entry = Across::from_affine(&entry);
                        sum.add_inline(&if negative { entry.negated() } else { entry })
                    }
                }
            },
        );
        sum.to_point()
    }
}

impl<const N: usize> Kernel for Strauss<'_, N> {
    type Output = Point;

    #[inline(always)]
    fn run<F: Field>(self) -> Point {
        // Each `enter` here and below has a frame of its own, which takes its copies of the tables off the stack
        // when it returns. That keeps a verification within a microcontroller's 6 KB.
        let mut tables = [None; N];
        F::enter(
            #[inline(always)]
            || {
                for (table, (_, point)) in tables.iter_mut().zip(self.terms) {
                    table.insert(Multiples::<F, _>::blank()).fill(&Affine::load(|_| point), &SPARSE);
                }
            },
        );
        F::enter(
            #[inline(always)]
            || self.sum(&mut tables),
        )
    }
}

impl<const N: usize> Strauss<'_, N> {
    /// The sum, across the lanes if that is possible.
    #[inline(always)]
    pub fn evaluate(self) -> Point {
        run_across(self).unwrap_or_else(|| run_single(self))
    }

    /// Horner's rule, from the first digit that is not zero.
    #[inline(always)]
    fn for_each_step(&self, digits: &[SparseDigits; N], mut take: impl FnMut(Step)) {
        let generator = generator::non_adjacent_form_vartime(self.generator);
        let (low, high) = generator.split_at(HALF);
        let mut has_begun = false;
        for position in (0..=HALF).rev() {
            if has_begun {
                take(Step::Double);
            }
            for (i, digits) in digits.iter().enumerate().take(self.terms.len()) {
                if digits[position].present() == 1 {
                    take(Step::Term(i, digits[position]));
                    has_begun = true;
                }
            }
            for (table, digits) in [low, high].into_iter().enumerate() {
                if let Some(&digit) = digits.get(position).filter(|&&digit| digit != 0) {
                    let entry = generator::entry_vartime(table, usize::from(digit.unsigned_abs() / 2));
                    take(Step::Generator(entry, digit < 0));
                    has_begun = true;
                }
            }
        }
    }

    #[inline(always)]
    fn sum<F: Field, const ENTRIES: usize>(&self, tables: &mut [Option<Multiples<F, ENTRIES>>; N]) -> Point {
        // The sum runs on the isomorphic curve of the product of the tables' Z.
        let own = tables.each_ref().map(|table| table.as_ref().map(|table| table.z));
        let mut z = F::splat(&FieldElement::ONE);
        let mut digits = [[Digit::default(); _]; N];
        let mut orbits = F::enter(
            #[inline(always)]
            || [[Orbit::blank(); ENTRIES]; N],
        );
        for (i, (table, (k, _))) in tables.iter_mut().flatten().zip(self.terms).enumerate() {
            if self.terms.len() > 1 {
                let mut others = F::splat(&FieldElement::ONE);
                for other in own[..i].iter().chain(&own[i + 1..]).flatten() {
                    others = others.mul(other);
                }
                table.scale(&others);
            }
            (z, digits[i]) = (table.z, sparse_digits_vartime(k));
            Orbit::fill(&mut orbits[i], table);
        }
        let mut sum = Jacobian::<F>::splat(&Point::INFINITY);
        self.for_each_step(
            &digits,
            #[inline(always)]
            |step| match step {
                Step::Double => sum.double(),
                Step::Term(i, digit) => {
                    let (&x, y) = Orbit::coordinates_vartime(&orbits[i], digit);
                    sum.add_vartime(&Affine { x, y: if digit.negative() == 1 { y.neg() } else { *y } }, None);
                }
                Step::Generator(entry, negative) => {
                    let Affine { x, y } = Affine::<F>::load(|_| &entry);
                    sum.add_vartime(&Affine { x, y: if negative { y.neg() } else { y } }, Some(&z));
                }
            },
        );
        sum.z = sum.z.mul(&z);
        sum.to_points()[0]
    }
}
