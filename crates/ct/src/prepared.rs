//! A table like G's for any public point.

use crate::fixed_base::Tables;
use crate::parameters::{DEALT_W, ENTRIES, ROUNDS, W};
use crate::windows::{Digits, Table, Window};
use crate::{AffinePoint, Point, Scalar, batch, dealt, fixed_base};
use alloc::{boxed::Box, vec::Vec};
use core::fmt;
use core::iter::successors;
use fastk1_base::Backend;
use fastk1_base::backend::{Depth, guard};

/// A **public** point with a table that makes its multiples as quick as G's, about three times as quick as
/// [`mul`](crate::mul).
///
/// The table takes 86 KiB, or 22 KiB with small tables, and 32 KiB more on a CPU with IFMA.
/// Building it costs about 30 multiplications.
#[derive(Clone)]
pub struct PreparedPoint {
    point: AffinePoint,
    windows: Box<Table>,
    dealt: Option<Box<dealt::Table>>,
}

impl PreparedPoint {
    /// Builds the table, in a time that depends on the point.
    #[cfg_attr(not(any(debug_assertions, feature = "shared-kernels")), inline)]
    pub fn new(point: &AffinePoint) -> Self {
        let places = (W * Digits::COUNT).max(DEALT_W * ROUNDS * dealt::HANDS);
        let doubles: Vec<_> =
            successors(Some(Point::from(*point)), |last| Some(last.double())).take(places + 1).collect();
        let doubles = finite(&doubles);
        let odd_multiples = |width: usize, windows: usize, entries: usize| {
            let points = doubles.windows(2).step_by(width).take(windows).flat_map(|doubles| {
                successors(Some(Point::from(doubles[0])), |last| Some(*last + doubles[1])).take(entries)
            });
            finite(&points.collect::<Vec<_>>())
        };
        let windows: Box<[Window]> =
            odd_multiples(W, Digits::COUNT, ENTRIES).chunks(ENTRIES).map(Window::of).collect();
        let dealt = || dealt::Table::of(&odd_multiples(DEALT_W, ROUNDS * dealt::HANDS, 1 << (DEALT_W - 1)));
        PreparedPoint {
            point: *point,
            windows: windows.try_into().ok().expect("there is a window for each digit"),
            dealt: (Backend::single().lanes() > 1).then(dealt),
        }
    }

    fn tables(&self) -> Tables<'_> {
        Tables { windows: &self.windows, dealt: self.dealt.as_deref() }
    }

    /// The point.
    pub fn point(&self) -> &AffinePoint {
        &self.point
    }

    /// k times the point.
    pub fn mul(&self, k: &Scalar) -> Point {
        guard(Depth::Single, || fixed_base::single(self.tables(), k, None, None))
    }

    /// Each scalar times the point.
    #[cfg_attr(not(any(debug_assertions, feature = "shared-kernels")), inline)]
    pub fn mul_batch(&self, scalars: &[Scalar]) -> Vec<Point> {
        guard(Depth::Lanes, || batch::mul_fixed_batch(self.tables(), &[], scalars, None))
    }
}

#[cfg_attr(not(any(debug_assertions, feature = "shared-kernels")), inline)]
fn finite(points: &[Point]) -> Vec<AffinePoint> {
    let affine = Point::to_affine_batch_vartime(points).into_iter();
    affine.map(|point| point.expect("the group's order is a large prime")).collect()
}

impl fmt::Debug for PreparedPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PreparedPoint").field(&self.point).finish()
    }
}
