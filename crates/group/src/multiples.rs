//! A point's small multiples, for the digits of [`eisenstein`](crate::eisenstein).

use crate::eisenstein::{Digit, DigitSet};
use crate::formulas::{Affine, BETA};
use fastk1_field::FieldElement;
use fastk1_field::backend::Field;
use fastk1_field::framed;

/// The entries of a digit set times a point. They share one Z, so they add as affine points do.
#[derive(Clone, Copy)]
pub struct Multiples<F, const N: usize> {
    /// The entries' X, at magnitude 1.
    pub x: [F; N],
    /// Their Y, at magnitude 1.
    pub y: [F; N],
    /// Their Z.
    pub z: F,
}

impl<F: Field, const N: usize> Multiples<F, N> {
    /// Room for [`fill`](Self::fill).
    #[inline(always)]
    pub fn blank() -> Self {
        let zero = F::splat(&FieldElement::ZERO);
        Multiples { x: [zero; N], y: [zero; N], z: zero }
    }

    /// Writes the table of a point whose y has magnitude 1, with no inversion.
    ///
    /// Each entry is the last plus a unit times the point, and that addition multiplies Z by a known factor. A pass
    /// back brings every entry to the last Z. No addition is exceptional: its terms are different small multiples.
    #[inline(always)]
    pub fn fill(&mut self, point: &Affine<F>, set: &DigitSet<N>) {
        F::enter(
            #[inline(always)]
            || {
                let (mut unit, mut last) = (*point, *point);
                // Zeros are set in one pass. The first factor is read only in a table of one entry.
                let mut factors = [F::splat(&FieldElement::ZERO); N];
                factors[0].assign(&F::splat(&FieldElement::ONE));
                self.set(0, point);
                for (i, steps) in (1..).zip(set.steps.windows(2)) {
                    let turns = (3 + steps[1].rotation() - steps[0].rotation()) % 3;
                    if turns != 0 {
                        unit.x.assign(&unit.x.mul(&F::splat(&BETA[turns])));
                    }
                    if steps[1].negative() != steps[0].negative() {
                        unit.y = unit.y.neg();
                    }
                    factors[i].assign(&unit.add_sharing_z(&mut last));
                    self.set(i, &last);
                }
                self.z.assign(&factors[N - 1]);
                for i in (0..N - 1).rev() {
                    let z = self.z;
                    if i > 0 {
                        self.z.assign(&z.mul(&factors[i]));
                    }
                    self.set(i, &self.entry(i).scale(&z));
                }
            },
        )
    }

    /// Multiplies the shared Z by a non-zero factor.
    #[inline(always)]
    pub fn scale(&mut self, factor: &F) {
        for i in 0..N {
            self.set(i, &self.entry(i).scale(factor));
        }
        self.z = self.z.mul(factor);
    }

    #[inline(always)]
    fn entry(&self, i: usize) -> Affine<F> {
        Affine { x: self.x[i], y: self.y[i] }
    }

    #[inline(always)]
    fn set(&mut self, i: usize, entry: &Affine<F>) {
        self.x[i].assign(&entry.x);
        self.y[i].assign(&entry.y);
    }
}

/// A table entry with all three rotations of x, so that a public digit needs no multiplication.
#[derive(Clone, Copy)]
pub struct Orbit<F> {
    x: [F; 3],
    y: F,
}

impl<F: Field> Orbit<F> {
    /// Room for [`fill`](Self::fill).
    #[inline(always)]
    pub fn blank() -> Self {
        let zero = F::splat(&FieldElement::ZERO);
        Orbit { x: [zero; 3], y: zero }
    }

    /// Writes the orbits of a table's entries. Returning them would leave a copy on the stack.
    #[inline(always)]
    pub fn fill<const N: usize>(orbits: &mut [Self; N], table: &Multiples<F, N>) {
        framed!({
            let beta = F::splat(&BETA[1]);
            for (i, orbit) in orbits.iter_mut().enumerate() {
                let (x, y) = (&table.x[i], &table.y[i]);
                let turned = x.mul(&beta);
                // 1 + β + β² = 0.
                orbit.x[2].assign(&x.neg().sub(&turned).reduce());
                orbit.x[1].assign(&turned);
                orbit.x[0].assign(x);
                orbit.y.assign(y);
            }
        })
    }

    /// The x and y of a public digit, before its sign.
    #[inline(always)]
    pub fn coordinates_vartime(orbits: &[Self], digit: Digit) -> (&F, &F) {
        let orbit = &orbits[digit.entry()];
        (&orbit.x[digit.rotation()], &orbit.y)
    }
}
