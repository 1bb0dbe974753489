//! The group.

use crate::{AffinePoint, CompressedPoint, Scalar};
use fastk1_group::Point;
use group::cofactor::{CofactorCurve, CofactorGroup};
use group::prime::{PrimeCurve, PrimeGroup};
use group::{Curve, CurveAffine, Group, GroupEncoding};
use rand_core::TryRng;
use subtle::{Choice, ConditionallySelectable, CtOption};

/// A point in a form that adds quickly, or the identity, which is the default. `From` converts it to and from
/// `fastk1_group::Point`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ProjectivePoint(Point);

wrapper!(ProjectivePoint(Point));
operator!(Mul::mul, MulAssign::mul_assign, |point: ProjectivePoint, k: Scalar| point.to_affine() * k);
operator!(Add::add, AddAssign::add_assign, |a: ProjectivePoint, b: AffinePoint| {
    ProjectivePoint::conditional_select(&ProjectivePoint(a.0 + b.finite), &a, b.is_identity())
});
operator!(Sub::sub, SubAssign::sub_assign, |a: ProjectivePoint, b: AffinePoint| -(-a + b));

impl Group for ProjectivePoint {
    type Scalar = Scalar;

    /// Draws encodings until one is a finite point's, so nobody knows its logarithm. The number of draws is public.
    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        loop {
            let mut bytes = [0; 33];
            rng.try_fill_bytes(&mut bytes)?;
            bytes[0] = 2 | bytes[0] & 1;
            if let Some(point) = Self::from_bytes(&bytes.into()).into() {
                return Ok(point);
            }
        }
    }

    fn identity() -> Self {
        ProjectivePoint(Point::INFINITY)
    }

    fn generator() -> Self {
        ProjectivePoint(fastk1_group::AffinePoint::GENERATOR.into())
    }

    fn is_identity(&self) -> Choice {
        self.0.is_infinity()
    }

    fn double(&self) -> Self {
        ProjectivePoint(self.0.double())
    }

    fn mul_by_generator(k: &Scalar) -> Self {
        ProjectivePoint(fastk1_ct::mul_generator(&k.0))
    }
}

impl Curve for ProjectivePoint {
    type Affine = AffinePoint;

    fn to_affine(&self) -> AffinePoint {
        let is_identity = self.is_identity();
        let finite = Self::conditional_select(self, &Self::generator(), is_identity).0.to_affine();
        AffinePoint::new(finite.expect("both choices are finite"), is_identity)
    }
}

impl GroupEncoding for ProjectivePoint {
    type Repr = CompressedPoint;

    fn from_bytes(bytes: &CompressedPoint) -> CtOption<Self> {
        AffinePoint::from_bytes(bytes).map(Self::from)
    }

    fn from_bytes_unchecked(bytes: &CompressedPoint) -> CtOption<Self> {
        Self::from_bytes(bytes)
    }

    fn to_bytes(&self) -> CompressedPoint {
        self.to_affine().to_bytes()
    }
}

impl From<AffinePoint> for ProjectivePoint {
    fn from(point: AffinePoint) -> Self {
        point.to_curve()
    }
}

impl PrimeGroup for ProjectivePoint {}
impl PrimeCurve for ProjectivePoint {}
impl CofactorCurve for ProjectivePoint {}

/// The cofactor is 1.
impl CofactorGroup for ProjectivePoint {
    type Subgroup = Self;

    fn clear_cofactor(&self) -> Self {
        *self
    }

    fn into_subgroup(self) -> CtOption<Self> {
        CtOption::new(self, 1.into())
    }

    fn is_torsion_free(&self) -> Choice {
        1.into()
    }
}
