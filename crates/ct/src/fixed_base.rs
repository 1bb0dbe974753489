//! k·B for a fixed B, as a sum of one table entry for each window of k, with no doubling.
//!
//! The digits dᵢ are odd (see `OddDigits`), and window i holds the odd multiples of 2^(W·i)·B. They are added from
//! the lowest up.
//!
//! **Only the last addition can be exceptional.** Before window i the sum S has 0 < |S| < 2^(W·i), and the term T
//! has 2^(W·i) ≤ |T|, so 0 < |S ± T| < 2^(W·(i + 1)). That is below n for every window but the last, which
//! therefore uses the complete addition.
//!
//! Do not deal a single call's windows among vector lanes: see "Timing of vector code" in docs/security.md.

use crate::windows::{Digits, Table, term};
use fastk1_field::FieldElement;
use fastk1_field::internal::{Field, Kernel, run_single};
use fastk1_group::internal::{Affine, Jacobian};
use fastk1_group::{AffinePoint, Point, Scalar};
use zeroize::Zeroizing;

pub const LAST: usize = Digits::COUNT - 1;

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
    struct Single<'a>(&'a Table, &'a Digits, Option<&'a AffinePoint>, Option<&'a FieldElement>);
    impl Kernel for Single<'_> {
        type Output = Point;
        #[inline(always)]
        fn run<F: Field>(self) -> Point {
            let Single(table, digits, offset, z) = self;
            let mut sum = Jacobian::from_affine(&term::<F>(table, |_| digits, 0));
            if let Some(z) = z {
                sum = sum.scale(&F::splat(z));
            }
            finish(&mut sum, table, |_| digits, 1, offset);
            sum.to_points()[0]
        }
    }
    run_single(Single(table, &Zeroizing::new(Digits::new(k)), offset, z))
}
