//! Finite points.

use crate::parameters::{self, GENERATOR};
use crate::sec1::PointError;
use core::ops::Neg;
use fastk1_base::backend::{Mask, limbs};
use fastk1_field::FieldElement;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

const B: FieldElement = FieldElement::from_canonical_limbs([parameters::B, 0, 0, 0]);

const fn coordinate(hex: &str) -> FieldElement {
    FieldElement::from_canonical_limbs(limbs::from_hex(hex))
}

/// A point of the curve other than infinity. [`Point`](crate::Point) also has infinity, and can be added.
#[derive(Clone, Copy)]
pub struct AffinePoint {
    pub(crate) x: FieldElement,
    pub(crate) y: FieldElement,
}

/// The square of y at this x.
fn y_squared(x: &FieldElement) -> FieldElement {
    x.square() * *x + B
}

impl AffinePoint {
    /// The generator G.
    pub const GENERATOR: Self = AffinePoint { x: coordinate(GENERATOR[0]), y: coordinate(GENERATOR[1]) };

    /// The point (x, y), if it is on the curve.
    pub fn from_coordinates(x: FieldElement, y: FieldElement) -> Result<Self, PointError> {
        if y.square() == y_squared(&x) { Ok(AffinePoint { x, y }) } else { Err(PointError::NotOnCurve) }
    }

    /// The point with this x and this parity of y, if there is one.
    pub fn from_x(x: FieldElement, odd_y: bool) -> Result<Self, PointError> {
        let y = y_squared(&x).sqrt().into_option().ok_or(PointError::NotOnCurve)?;
        Ok(AffinePoint { x, y }.with_parity(odd_y))
    }

    /// [`from_x`](Self::from_x) for x = n/d, with no inversion. It refuses d = 0.
    ///
    /// **Outside the compatibility promise.**
    pub fn from_x_fraction(n: FieldElement, d: FieldElement, odd_y: bool) -> Result<Self, PointError> {
        // With g = d³·y² and w² = 1/(gd), 1/d is g·w², and y is g·w/d.
        let g = n.square() * n + B * d.square() * d;
        let [w] = FieldElement::inverse_sqrts([g * d]);
        let d_inverse = g * w.square();
        Ok(Self::from_coordinates(n * d_inverse, g * w * d_inverse)?.with_parity(odd_y))
    }

    /// [`from_x`](Self::from_x) for each item, with the square roots taken in lanes.
    #[cfg(feature = "alloc")]
    #[cfg_attr(not(any(debug_assertions, feature = "shared-kernels")), inline)]
    pub fn from_x_batch(items: &[(FieldElement, bool)]) -> alloc::vec::Vec<Result<Self, PointError>> {
        use crate::lanes::{in_lanes, lane_item};
        use alloc::vec::Vec;
        use fastk1_field::backend::{Field, Kernel, run_batch, sqrt_candidates};

        /// Takes the roots of `N` vectors at once.
        #[inline(always)]
        fn lift<F: Field, const N: usize>(
            items: &[(FieldElement, bool)],
            out: &mut Vec<Result<AffinePoint, PointError>>,
        ) {
            let mut squares = [F::splat(&B); N];
            for (square, items) in squares.iter_mut().zip(items.chunks(F::LANES)) {
                let x = F::load(|lane| &lane_item(items, lane).0);
                *square = x.square().mul(&x).add(square).reduce();
            }
            let roots = sqrt_candidates(&squares);
            for ((root, square), items) in roots.iter().zip(&squares).zip(items.chunks(F::LANES)) {
                let (y, is_root) = (root.to_array(), root.square_sub(square).is_zero());
                out.extend(items.iter().enumerate().map(|(lane, &(x, odd_y))| match is_root.0 >> lane & 1 {
                    0 => Err(PointError::NotOnCurve),
                    _ => Ok(AffinePoint { x, y: y[lane] }.with_parity(odd_y)),
                }));
            }
        }

        struct Lift<'a>(&'a [(FieldElement, bool)], &'a mut Vec<Result<AffinePoint, PointError>>);
        impl Kernel for Lift<'_> {
            type Output = ();
            #[inline(always)]
            fn run<F: Field>(self) {
                let together = if F::LANES == 8 { 3 } else { 2 };
                for items in self.0.chunks(together * F::LANES) {
                    match items.len().div_ceil(F::LANES) {
                        3 if const { F::LANES == 8 } => lift::<F, 3>(items, self.1),
                        2 => lift::<F, 2>(items, self.1),
                        _ => lift::<F, 1>(items, self.1),
                    }
                }
            }
        }

        crate::chunks::map_chunks(items, 1024, |items| {
            let (together, alone) = items.split_at(in_lanes(items.len()));
            let mut out = Vec::with_capacity(items.len());
            run_batch(Lift(together, &mut out));
            out.extend(alone.iter().map(|&(x, odd_y)| Self::from_x(x, odd_y)));
            out
        })
    }

    /// The x coordinate.
    #[inline]
    pub fn x(&self) -> FieldElement {
        self.x
    }

    /// The y coordinate.
    #[inline]
    pub fn y(&self) -> FieldElement {
        self.y
    }

    /// This point or its negation, whichever has the given parity of y.
    #[inline]
    pub fn with_parity(&self, odd_y: bool) -> Self {
        AffinePoint { x: self.x, y: self.y.negate_if(Mask::from_bit(self.y.limbs()[0] ^ u64::from(odd_y))) }
    }
}

impl Neg for AffinePoint {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        AffinePoint { x: self.x, y: -self.y }
    }
}

impl ConstantTimeEq for AffinePoint {
    fn ct_eq(&self, other: &Self) -> Choice {
        (limbs::equal(self.x.limbs(), other.x.limbs()) & limbs::equal(self.y.limbs(), other.y.limbs())).into()
    }
}

impl ConditionallySelectable for AffinePoint {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        let pick = |a, b| FieldElement::conditional_select(a, b, choice);
        AffinePoint { x: pick(&a.x, &b.x), y: pick(&a.y, &b.y) }
    }
}

/// Compares in constant time, and makes only the answer public.
impl PartialEq for AffinePoint {
    fn eq(&self, other: &Self) -> bool {
        Mask::from(self.ct_eq(other)).declassify()
    }
}

impl Eq for AffinePoint {}

/// Leaves the generator, so that a wiped point is still a point.
impl zeroize::Zeroize for AffinePoint {
    fn zeroize(&mut self) {
        *self = Self::GENERATOR;
        zeroize::optimization_barrier(self);
    }
}

impl core::fmt::Debug for AffinePoint {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        limbs::debug_hex(f, "AffinePoint", &self.to_compressed())
    }
}
