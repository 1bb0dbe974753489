//! k·G as a sum of one table entry for each window of k, with no doubling.
//!
//! The digits dᵢ are odd (see `OddDigits`), and window i holds the odd multiples of 2^(W·i)·G. They are added from
//! the lowest up.
//!
//! **Only the last addition can be exceptional.** Before window i the sum S has 0 < |S| < 2^(W·i), and the term T
//! has 2^(W·i) ≤ |T|, so 0 < |S ± T| < 2^(W·(i + 1)). That is below n for every window but the last, which
//! therefore uses the complete addition.

use crate::parameters::{ENTRIES, W, WINDOWS};
use fastk1_field::FieldElement;
use fastk1_field::internal::{Column, Field, Kernel, Lanes, run_single};
use fastk1_group::internal::{Affine, Jacobian, OddDigits};
use fastk1_group::{AffinePoint, Point, Scalar};
use zeroize::Zeroizing;

pub type Digits = OddDigits<W>;
pub const LAST: usize = Digits::COUNT - 1;

/// For each window, for x and then y, for each limb: that limb of every entry, in little-endian.
#[repr(align(64))]
struct Table([u8; Digits::COUNT * ENTRIES * 64]);

static TABLE: Table = Table(*WINDOWS);

/// Each lane's term for window `i`.
#[inline(always)]
pub fn term<'a, F: Field>(digits: impl Fn(usize) -> &'a Digits, i: usize) -> Affine<F> {
    let columns: &[Column<ENTRIES>] = TABLE.0.as_chunks().0.as_chunks().0;
    let windows = columns.as_chunks().0.as_chunks().0;
    let [x, y] = F::lookup(&windows[i], |lane| digits(lane).digit(i).0);
    Affine { x, y: y.negate_in(Lanes::from_fn::<F>(|lane| digits(lane).digit(i).1)) }
}

/// The sum of every window but the last, in Jacobian coordinates, from a Z that may be random.
#[inline(always)]
pub fn lower_windows<'a, F: Field>(
    digits: impl Fn(usize) -> &'a Digits,
    z: Option<&FieldElement>,
) -> Jacobian<F> {
    let mut sum = Jacobian::from_affine(&term::<F>(&digits, 0));
    if let Some(z) = z {
        sum = sum.scale(&F::splat(z));
    }
    for i in 1..LAST {
        sum.add_distinct(&term(&digits, i), None);
    }
    sum
}

/// Adds the last window, and the offset if there is one.
#[inline(always)]
pub fn finish<'a, F: Field>(
    sum: &mut Jacobian<F>,
    digits: impl Fn(usize) -> &'a Digits,
    offset: Option<&AffinePoint>,
) {
    sum.add_complete(&term(digits, LAST));
    if let Some(offset) = offset {
        sum.add_complete(&Affine::load(|_| offset));
    }
}

/// k·G + offset, from a non-zero Z.
pub fn single(k: &Scalar, offset: Option<&AffinePoint>, z: Option<&FieldElement>) -> Point {
    struct Single<'a>(&'a Digits, Option<&'a AffinePoint>, Option<&'a FieldElement>);
    impl Kernel for Single<'_> {
        type Output = Point;
        #[inline(always)]
        fn run<F: Field>(self) -> Point {
            let Single(digits, offset, z) = self;
            let mut sum = lower_windows::<F>(|_| digits, z);
            finish(&mut sum, |_| digits, offset);
            sum.to_points()[0]
        }
    }
    run_single(Single(&Zeroizing::new(Digits::new(k)), offset, z))
}
