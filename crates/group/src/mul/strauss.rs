//! Strauss's method: a few multiplications share one run of doublings, and each adds only where it has a digit.

use super::generator::{self, HALF};
use crate::eisenstein::sparse_digits_vartime;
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
        let mut tables = [None; N];
        for (table, (_, point)) in tables.iter_mut().zip(self.terms) {
            *table = Some(Multiples::<F, _>::new(&Affine::load(|_| point), &SPARSE));
        }
        // The sum runs on the isomorphic curve of the product of the tables' Z.
        let (mut z, mut terms) = (F::splat(&FieldElement::ONE), [None; N]);
        for (i, (term, (k, _))) in terms.iter_mut().zip(self.terms).enumerate() {
            let Some(mut table) = tables[i] else { break };
            if self.terms.len() > 1 {
                let mut others = F::splat(&FieldElement::ONE);
                for other in tables[..i].iter().chain(&tables[i + 1..]).flatten() {
                    others = others.mul(&other.z);
                }
                table.scale(&others);
            }
            (z, *term) = (table.z, Some((sparse_digits_vartime(k), Orbit::of(&table))));
        }
        let generator = generator::non_adjacent_form_vartime(self.generator);
        let (low, high) = generator.split_at(HALF);

        let mut sum = Jacobian::<F>::splat(&Point::INFINITY);
        for position in (0..=HALF).rev() {
            if !sum.z.any_zero_vartime() {
                sum.double();
            }
            for (digits, orbits) in terms.iter().flatten() {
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
