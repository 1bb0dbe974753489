//! Points in affine coordinates, and their encoding.

use crate::{FieldElement, ProjectivePoint, Scalar};
use fastk1_base::internal::Mask;
use fastk1_group::AffinePoint as Finite;
use ff::{Field, PrimeField};
use group::{CurveAffine, GroupEncoding};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

/// A point in affine coordinates, or the identity, which is the default.
#[derive(Clone, Copy, Debug)]
pub struct AffinePoint {
    /// The generator stands in for the identity, so that both take the same path.
    pub(crate) finite: Finite,
    /// 0 or 1, as wide as a limb, so that no padding can carry secrets off the stack.
    is_identity: u64,
}

/// SEC 1's compressed encoding, or 33 zeros for the identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CompressedPoint([u8; 33]);

impl AffinePoint {
    pub(crate) fn new(finite: Finite, is_identity: Choice) -> Self {
        AffinePoint { finite, is_identity: is_identity.unwrap_u8().into() }
    }

    /// x and y, unless this is the identity.
    pub fn coordinates(&self) -> CtOption<(FieldElement, FieldElement)> {
        CtOption::new((self.finite.x().into(), self.finite.y().into()), !self.is_identity())
    }

    /// A multiple of this point, from the same multiple of `finite`.
    fn multiple(&self, of_finite: fastk1_group::Point) -> ProjectivePoint {
        ProjectivePoint::conditional_select(
            &of_finite.into(),
            &ProjectivePoint::default(),
            self.is_identity(),
        )
    }
}

impl CurveAffine for AffinePoint {
    type Curve = ProjectivePoint;
    type Scalar = Scalar;

    fn identity() -> Self {
        AffinePoint { finite: Finite::GENERATOR, is_identity: 1 }
    }

    fn generator() -> Self {
        Finite::GENERATOR.into()
    }

    fn is_identity(&self) -> Choice {
        Mask::from_bit(self.is_identity).into()
    }

    fn to_curve(&self) -> ProjectivePoint {
        self.multiple(self.finite.into())
    }
}

impl GroupEncoding for AffinePoint {
    type Repr = CompressedPoint;

    fn from_bytes(bytes: &CompressedPoint) -> CtOption<Self> {
        let [prefix, x @ ..] = bytes.0;
        let parsed = FieldElement::from_repr(x);
        let x = parsed.unwrap_or(FieldElement::ZERO);
        let root = (x.cube() + FieldElement::from(7)).sqrt();
        let y = root.unwrap_or(FieldElement::ZERO);
        let y = FieldElement::conditional_select(&y, &-y, y.is_odd() ^ Mask::from_bit(prefix.into()).into());
        let is_finite = parsed.is_some() & root.is_some() & Mask::is_zero(u64::from(prefix | 1) ^ 3).into();

        let or_generator =
            |ours: FieldElement, its| ConditionallySelectable::conditional_select(&its, &ours.0, is_finite);
        let (x, y) = (or_generator(x, Finite::GENERATOR.x()), or_generator(y, Finite::GENERATOR.y()));
        let finite = Finite::from_coordinates(x, y).expect("both choices are on the curve");
        let is_identity = Mask::is_zero(bytes.0.iter().fold(0, |bits, &byte| bits | u64::from(byte))).into();
        CtOption::new(Self::new(finite, is_identity), is_finite | is_identity)
    }

    fn from_bytes_unchecked(bytes: &CompressedPoint) -> CtOption<Self> {
        Self::from_bytes(bytes)
    }

    fn to_bytes(&self) -> CompressedPoint {
        let keep = (!Mask::from(self.is_identity())).word() as u8;
        CompressedPoint(self.finite.to_compressed().map(|byte| byte & keep))
    }
}

operator!(Mul::mul, |point: AffinePoint, k: Scalar| -> ProjectivePoint {
    point.multiple(fastk1_ct::mul(&k.0, &point.finite))
});

impl core::ops::Neg for AffinePoint {
    type Output = Self;
    fn neg(self) -> Self {
        Self::conditional_select(&(-self.finite).into(), &self, self.is_identity())
    }
}

impl From<Finite> for AffinePoint {
    fn from(finite: Finite) -> Self {
        AffinePoint { finite, is_identity: 0 }
    }
}

impl Default for AffinePoint {
    fn default() -> Self {
        Self::identity()
    }
}

impl ConditionallySelectable for AffinePoint {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        AffinePoint {
            finite: Finite::conditional_select(&a.finite, &b.finite, choice),
            // `subtle` selects an integer by a negation, which is a branch under overflow checks.
            is_identity: Mask::from(choice).select(b.is_identity, a.is_identity),
        }
    }
}

impl ConstantTimeEq for AffinePoint {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.finite.ct_eq(&other.finite) & !(self.is_identity() ^ other.is_identity())
    }
}

impl PartialEq for AffinePoint {
    fn eq(&self, other: &Self) -> bool {
        Mask::from(self.ct_eq(other)).declassify()
    }
}

impl Eq for AffinePoint {}

impl zeroize::DefaultIsZeroes for AffinePoint {}

impl Default for CompressedPoint {
    fn default() -> Self {
        CompressedPoint([0; 33])
    }
}

impl From<[u8; 33]> for CompressedPoint {
    fn from(bytes: [u8; 33]) -> Self {
        CompressedPoint(bytes)
    }
}

impl From<CompressedPoint> for [u8; 33] {
    fn from(point: CompressedPoint) -> Self {
        point.0
    }
}

impl AsRef<[u8]> for CompressedPoint {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl AsMut<[u8]> for CompressedPoint {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
