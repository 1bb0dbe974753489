//! The canonical field element.

use crate::backend::{Kernel, run_single};
use crate::lanes::Field;
use crate::power::{inverse_sqrt_candidates, sqrt_candidates};
use core::fmt;
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use fastk1_base::backend::limbs::{self, Limbs};
use fastk1_base::backend::{self as base, Invertible, Mask, Modulus};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

/// The field's prime.
pub const P: Limbs = limbs::from_hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f");

/// An integer modulo p, always fully reduced.
#[derive(Clone, Copy, Default)]
pub struct FieldElement(Limbs);

impl FieldElement {
    /// 0.
    pub const ZERO: Self = Self([0; 4]);
    /// 1.
    pub const ONE: Self = Self([1, 0, 0, 0]);

    /// Reads a big-endian integer, and refuses one that is not below p. Only whether it was refused becomes public.
    #[inline]
    pub fn from_bytes(bytes: &[u8; 32]) -> Option<Self> {
        let value = limbs::from_bytes(bytes);
        limbs::less(&value, &P).declassify().then_some(Self(value))
    }

    /// Reads a big-endian integer and reduces it.
    #[inline]
    pub fn from_bytes_reduced(bytes: &[u8; 32]) -> Self {
        Self::reduced(&limbs::from_bytes(bytes))
    }

    /// The value as a big-endian integer.
    #[inline]
    pub fn to_bytes(&self) -> [u8; 32] {
        limbs::to_bytes(&self.0)
    }

    /// Whether the value is 0.
    #[inline]
    pub fn is_zero(&self) -> Choice {
        limbs::is_zero(&self.0).into()
    }

    /// Whether the value is odd.
    #[inline]
    pub fn is_odd(&self) -> Choice {
        Mask::from_bit(self.0[0]).into()
    }

    /// The inverse, or 0 for 0.
    pub fn invert(&self) -> Self {
        Self(base::invert::<Self>(&self.0))
    }

    /// The inverse of a public value, or 0 for 0.
    pub fn invert_vartime(&self) -> Self {
        Self(base::invert_vartime::<Self>(&self.0))
    }

    /// Inverts every value, at about three multiplications each. A zero stays zero, and does not disturb the others.
    pub fn invert_batch(values: &mut [Self]) {
        base::invert_batch(values, Self::invert)
    }

    /// [`invert_batch`](Self::invert_batch) for public values.
    pub fn invert_batch_vartime(values: &mut [Self]) {
        base::invert_batch(values, Self::invert_vartime)
    }

    /// The square.
    pub fn square(&self) -> Self {
        self.product(self)
    }

    /// The square root that is itself a square, if there is one. The other root is its negation.
    pub fn sqrt(&self) -> CtOption<Self> {
        struct Root<'a>(&'a FieldElement);
        impl Kernel for Root<'_> {
            type Output = FieldElement;
            #[inline(always)]
            fn run<F: Field>(self) -> FieldElement {
                sqrt_candidates(&[F::splat(self.0)])[0].first()
            }
        }
        let root = run_single(Root(self));
        CtOption::new(root, root.square().ct_eq(self))
    }

    #[inline(always)]
    fn reduced(value: &Limbs) -> Self {
        Self(limbs::reduce_once(value, 0, &P))
    }

    fn product(&self, other: &Self) -> Self {
        struct Product<'a>(&'a FieldElement, &'a FieldElement);
        impl Kernel for Product<'_> {
            type Output = FieldElement;
            #[inline(always)]
            fn run<F: Field>(self) -> FieldElement {
                F::splat(self.0).mul(&F::splat(self.1)).first()
            }
        }
        run_single(Product(self, other))
    }
}

/// These belong to [`backend`](crate::backend), and like it are outside the compatibility promise.
impl FieldElement {
    /// The value of limbs that **must** be below p.
    #[inline(always)]
    pub const fn from_canonical_limbs(limbs: Limbs) -> Self {
        Self(limbs)
    }

    /// The limbs, which are below p.
    #[inline(always)]
    pub const fn limbs(&self) -> &Limbs {
        &self.0
    }

    /// `yes` if the mask is set, otherwise `no`.
    #[inline(always)]
    pub fn select(mask: Mask, yes: &Self, no: &Self) -> Self {
        Self(limbs::select(mask, &yes.0, &no.0))
    }

    /// The negation if the mask is set.
    #[inline(always)]
    pub fn negate_if(&self, mask: Mask) -> Self {
        Self::select(mask, &-*self, self)
    }

    /// For each square, the inverse of its [`sqrt`](Self::sqrt), at the cost of that root alone; 0 for 0. For any other
    /// x, a root of −1/x.
    pub fn inverse_sqrts<const N: usize>(values: [Self; N]) -> [Self; N] {
        struct Roots<const N: usize>([FieldElement; N]);
        impl<const N: usize> Kernel for Roots<N> {
            type Output = [FieldElement; N];
            #[inline(always)]
            fn run<F: Field>(self) -> [FieldElement; N] {
                inverse_sqrt_candidates(&self.0.each_ref().map(F::splat)).map(|root| root.first())
            }
        }
        run_single(Roots(values))
    }
}

impl Modulus for FieldElement {
    const VALUE: Limbs = P;
}

impl Invertible for FieldElement {
    const UNIT: Self = Self::ONE;

    #[inline(always)]
    fn if_zero(&self, yes: &Self, no: &Self) -> Self {
        Self::select(limbs::is_zero(&self.0), yes, no)
    }
}

impl From<u64> for FieldElement {
    #[inline]
    fn from(value: u64) -> Self {
        Self::reduced(&[value, 0, 0, 0])
    }
}

impl Neg for FieldElement {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

macro_rules! operator {
    ($trait:ident::$method:ident, $assigning:ident::$assign:ident, |$a:ident, $b:ident| $body:expr) => {
        impl $trait for FieldElement {
            type Output = Self;
            #[inline]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                $body
            }
        }

        impl $assigning for FieldElement {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}
operator!(Add::add, AddAssign::add_assign, |a, b| Self(limbs::add_mod(&a.0, &b.0, &P)));
operator!(Sub::sub, SubAssign::sub_assign, |a, b| Self(limbs::sub_mod(&a.0, &b.0, &P)));
operator!(Mul::mul, MulAssign::mul_assign, |a, b| a.product(&b));

impl ConstantTimeEq for FieldElement {
    #[inline]
    fn ct_eq(&self, other: &Self) -> Choice {
        limbs::equal(&self.0, &other.0).into()
    }
}

impl ConditionallySelectable for FieldElement {
    #[inline]
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self::select(choice.into(), b, a)
    }
}

/// Compares in constant time, and makes only the answer public.
impl PartialEq for FieldElement {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        limbs::equal(&self.0, &other.0).declassify()
    }
}

impl Eq for FieldElement {}

impl zeroize::DefaultIsZeroes for FieldElement {}

impl fmt::Debug for FieldElement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        limbs::debug_hex(f, "FieldElement", &self.to_bytes())
    }
}
