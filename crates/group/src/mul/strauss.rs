//! Strauss's method: a few multiplications share one run of doublings, and each adds only where it has a digit.

use super::generator::{self, HALF};
use crate::eisenstein::{Digit, sparse_digits_vartime};
use crate::formulas::{Affine, Jacobian};
use crate::multiples::{Multiples, Orbit};
use crate::parameters::SPARSE;
use crate::{AffinePoint, FieldElement, Point, Scalar};
use fastk1_field::internal::{Field, Kernel};

/// generator·G + Σ k·P over at most `N` public terms, on a back end with one lane.
pub struct Strauss<'a, const N: usize> {
    pub generator: &'a Scalar,
    pub terms: &'a [(Scalar, AffinePoint)],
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
                    *table = Some(Multiples::<F, _>::new(&Affine::load(|_| point), &SPARSE));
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
        let generator = generator::non_adjacent_form_vartime(self.generator);
        let (low, high) = generator.split_at(HALF);

        let mut sum = Jacobian::<F>::splat(&Point::INFINITY);
        for position in (0..=HALF).rev() {
            if !sum.z.any_zero_vartime() {
                sum.double();
            }
            for (digits, orbits) in digits.iter().zip(&orbits).take(self.terms.len()) {
                let digit = digits[position];
                if digit.present() == 1 {
                    let (&x, y) = Orbit::coordinates_vartime(orbits, digit);
                    sum.add_vartime(&Affine { x, y: if digit.negative() == 1 { y.neg() } else { *y } }, None);
                }
            }
            for (table, digits) in [low, high].into_iter().enumerate() {
                if let Some(&digit) = digits.get(position).filter(|&&digit| digit != 0) {
                    let entry = generator::entry_vartime(table, usize::from(digit.unsigned_abs() / 2));
                    let Affine { x, y } = Affine::<F>::load(|_| &entry);
                    sum.add_vartime(&Affine { x, y: if digit < 0 { y.neg() } else { y } }, Some(&z));
                }
            }
        }
        sum.z = sum.z.mul(&z);
        sum.to_points()[0]
    }
}
