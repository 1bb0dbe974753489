//! Batches of points that follow from a secret.

use alloc::vec::Vec;
use fastk1_group::{AffinePoint, Point};
use zeroize::Zeroizing;

/// Points that are wiped when dropped. `Zeroizing` would end by writing a `None` over each, whose unused bytes are
/// copied from the stack, where secrets have just been.
pub struct SecretPoints(Vec<Option<AffinePoint>>);

impl SecretPoints {
    /// Converts the points, and wipes their Jacobian forms.
    pub fn new(points: Vec<Point>) -> Self {
        SecretPoints(Point::to_affine_batch(&Zeroizing::new(points)))
    }

    /// The points, with `None` for infinity.
    pub fn all(&self) -> &[Option<AffinePoint>] {
        &self.0
    }

    /// A point that is a non-zero multiple of a finite one.
    pub fn finite(&self, index: usize) -> &AffinePoint {
        self.0[index].as_ref().expect("the factor is not zero, and the group's order is prime")
    }
}

impl Drop for SecretPoints {
    fn drop(&mut self) {
        self.0.fill(Some(AffinePoint::GENERATOR));
        zeroize::optimization_barrier(&self.0[..]);
    }
}
