//! k·B for a fixed B, as a sum of one table entry for each window of k, with no doubling.
//!
//! The digits dᵢ are odd (see `OddDigits`), and window i holds the odd multiples of 2^(W·i)·B. They are added from
//! the lowest up.
//!
//! **Only the last addition can be exceptional.** Before window i the sum S has 0 < |S| < 2^(W·i), and the term T
//! has 2^(W·i) ≤ |T|, so 0 < |S ± T| < 2^(W·(i + 1)). That is below n for every window but the last, which
//! therefore uses the complete addition.

use crate::dealt::{self, Dealt};
use crate::factor;
use crate::windows::{self, Digits, Table, Window, term};
use fastk1_base::backend::prefetch_whole;
use fastk1_field::FieldElement;
use fastk1_field::backend::{Field, Kernel, run_across, run_single};
use fastk1_group::backend::{Affine, Jacobian, OddDigits, Xyzz};
use fastk1_group::{AffinePoint, Point, Scalar};
use zeroize::Zeroizing;

/// A fixed point's tables.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub windows: &'a Table,
    pub dealt: Option<&'a dealt::Table>,
}

/// G's. Only x86-64 can use the second.
pub const GENERATOR: Tables = Tables {
    windows: &windows::GENERATOR,
    dealt: if cfg!(target_arch = "x86_64") { Some(&dealt::GENERATOR) } else { None },
};

/// The sum of every window but the last, from a non-zero Z.
#[inline(always)]
pub fn sum_lower<'a, F: Field, const W: usize, const N: usize>(
    table: &[Window<N>],
    digits: impl Fn(usize) -> &'a OddDigits<W>,
    z: Option<&FieldElement>,
) -> Jacobian<F> {
    let mut sum = Xyzz::new(&term(table, &digits, 0), z.map(F::splat).as_ref());
    for i in 1..table.len() - 1 {
        let term = term(table, &digits, i);
        // A wallet signs seldom, and finds the table gone from the caches. The addition hides the wait for the next window.
        prefetch_whole(&table[i + 1]);
        sum.add_distinct(&term);
    }
    sum.to_jacobian()
}

/// Adds the last window, and the offset if there is one.
#[inline(always)]
pub fn finish<'a, F: Field, const W: usize, const N: usize>(
    sum: &mut Jacobian<F>,
    table: &[Window<N>],
    digits: impl Fn(usize) -> &'a OddDigits<W>,
    offset: Option<&AffinePoint>,
) {
    sum.add_complete(&term(table, digits, table.len() - 1));
    if let Some(offset) = offset {
        sum.add_complete(&Affine::load(|_| offset));
    }
}

/// k·B + offset, from a blinding's Z, or else from a fresh one.
pub fn single(tables: Tables, k: &Scalar, offset: Option<&AffinePoint>, z: Option<&FieldElement>) -> Point {
    struct Single<'a>(&'a Table, &'a Digits, Option<&'a AffinePoint>, Option<&'a FieldElement>);
    impl Kernel for Single<'_> {
        type Output = Point;
        #[inline(always)]
        fn run<F: Field>(self) -> Point {
            let Single(table, digits, offset, z) = self;
            let mut sum = sum_lower::<F, _, _>(table, |_| digits, z);
            finish(&mut sum, table, |_| digits, offset);
            sum.to_points()[0]
        }
    }
    let factor = factor::for_single(k, z);
    let z = factor.as_deref();
    let dealt = tables.dealt.and_then(|table| run_across(Dealt { table, k, offset, z }));
    dealt.unwrap_or_else(|| run_single(Single(tables.windows, &Zeroizing::new(Digits::new(k)), offset, z)))
}
