//! Σ kⱼ·Pⱼ for secret scalars and fixed bases, by the sums of `columns`.
//!
//! Their schedule depends only on the number of terms. Here each lookup reads its base's whole table, and the
//! inversions are constant-time.

use super::columns::{Tables, odd_multiples_vartime, sum_by_columns};
use alloc::vec::Vec;
use fastk1_ct::backend::Window;
use fastk1_field::FieldElement;
use fastk1_field::backend::{Field, MAX_LANES};
use fastk1_group::backend::{Affine, OddDigits};
use fastk1_group::{AffinePoint, Point, Scalar};

/// The bits in a digit. A base's table takes 2 KiB.
const W: usize = 6;
const ENTRIES: usize = 1 << (W - 1);

/// Public bases **with no known relation**, prepared for sums with secret scalars.
#[derive(Clone)]
pub struct FixedBases(Vec<Window<ENTRIES>>);

impl FixedBases {
    /// Builds the tables.
    pub fn new(bases: &[AffinePoint]) -> Self {
        FixedBases(bases.iter().map(|base| Window::of(&odd_multiples_vartime::<ENTRIES>(base))).collect())
    }

    /// Σ k·P over the terms (k, the index of P). The indices are public, and none may repeat.
    pub fn sum(&self, terms: &[(Scalar, usize)]) -> Point {
        sum_by_columns(self, terms)
    }
}

impl Tables<W> for FixedBases {
    #[inline(always)]
    fn terms<F: Field>(
        &self,
        base: usize,
        digits: &OddDigits<W>,
        column: impl Fn(usize) -> usize,
    ) -> Affine<F> {
        let places = digits.places(W * column(0), W * F::LANES);
        let mut words = [[0; 4]; MAX_LANES];
        for (lane, words) in words.iter_mut().enumerate().take(F::LANES) {
            words[0] = places >> (W * (column(lane) - column(0)));
        }
        let [x, y] = F::lookup_digit(&self.0[base].0, |lane| &words[lane], 0, W as u32);
        Affine { x, y }
    }

    fn invert(values: &mut [FieldElement]) {
        FieldElement::invert_batch(values)
    }
}
