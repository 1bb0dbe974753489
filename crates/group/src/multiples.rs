//! A point's small multiples, for the digits of [`eisenstein`](crate::eisenstein).

use crate::eisenstein::{Digit, DigitSet};
use crate::formulas::{Affine, BETA};
use fastk1_field::FieldElement;
use fastk1_field::internal::Field;

/// The entries of a digit set times a point. They share one Z, so they add as affine points do.
#[derive(Clone, Copy)]
pub struct Multiples<F, const N: usize> {
    /// The entries' X and Y, at magnitude 1.
    pub entries: [Affine<F>; N],
    /// Their Z.
    pub z: F,
}

impl<F: Field, const N: usize> Multiples<F, N> {
    /// Builds the table of a point whose y has magnitude 1, with no inversion.
    ///
    /// Each entry is the last plus a unit times the point, and that addition multiplies Z by a known factor. A pass
    /// back brings every entry to the last Z. No addition is exceptional: its terms are different small multiples.
    #[inline(always)]
    pub fn new(point: &Affine<F>, set: &DigitSet<N>) -> Self {
        F::enter(
            #[inline(always)]
            || {
                let mut table = Multiples { entries: [*point; N], z: F::splat(&FieldElement::ONE) };
                let (mut unit, mut factors) = (*point, [table.z; N]);
                #[allow(clippy::needless_range_loop)] // Three arrays, at two offsets.
                for i in 1..N {
                    let (last, step) = (set.steps[i - 1], set.steps[i]);
                    let turns = (3 + step.rotation() - last.rotation()) % 3;
                    if turns != 0 {
                        unit.x = unit.x.mul(&F::splat(&BETA[turns]));
                    }
                    if step.negative() != last.negative() {
                        unit.y = unit.y.neg();
                    }
                    (table.entries[i], factors[i]) = unit.add_sharing_z(&table.entries[i - 1]);
                }
                for i in (1..N).rev() {
                    table.z = if i == N - 1 { factors[i] } else { table.z.mul(&factors[i]) };
                    table.entries[i - 1] = table.entries[i - 1].scale(&table.z);
                }
                table
            },
        )
    }

    /// Multiplies the shared Z by a non-zero factor.
    #[inline(always)]
    pub fn scale(&mut self, factor: &F) {
        for entry in &mut self.entries {
            *entry = entry.scale(factor);
        }
        self.z = self.z.mul(factor);
    }
}

/// A table entry with all three rotations of x, so that a public digit needs no multiplication.
#[derive(Clone, Copy)]
pub struct Orbit<F> {
    x: [F; 3],
    y: F,
}

impl<F: Field> Orbit<F> {
    /// The orbits of a table's entries.
    #[inline(always)]
    pub fn of<const N: usize>(table: &Multiples<F, N>) -> [Self; N] {
        let beta = F::splat(&BETA[1]);
        let mut orbits = [Orbit { x: [beta; 3], y: beta }; N];
        for (orbit, Affine { x, y }) in orbits.iter_mut().zip(&table.entries) {
            let turned = x.mul(&beta);
            // 1 + β + β² = 0.
            *orbit = Orbit { x: [*x, turned, x.neg().sub(&turned).reduce()], y: *y };
        }
        orbits
    }

    /// The x and y of a public digit, before its sign.
    #[inline(always)]
    pub fn coordinates_vartime(orbits: &[Self], digit: Digit) -> (&F, &F) {
        let orbit = &orbits[digit.entry()];
        (&orbit.x[digit.rotation()], &orbit.y)
    }
}
