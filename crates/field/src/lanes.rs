//! The one trait on which every curve formula is written.
//!
//! A value of a [`Field`] type is one field element in each of its lanes, loosely reduced. Scalar back ends have
//! one lane. [`FieldElement`] is the canonical form, and [`Field::store`] is the only way back to it.

use crate::element::FieldElement;
use core::ops::{BitAnd, BitOr, BitXor, Not};
use fastk1_base::backend::Mask;
pub use fastk1_base::backend::TableLimbs;
use fastk1_base::backend::limbs::{self, Limbs};

/// The most lanes that a back end of this architecture has.
pub const MAX_LANES: usize = if cfg!(target_arch = "x86_64") { 8 } else { 2 };

/// A truth value for each lane, which may be secret. Bits past a back end's lanes mean nothing.
#[derive(Clone, Copy)]
pub struct Lanes(pub u32);

impl Lanes {
    /// Every lane.
    pub const ALL: Lanes = Lanes(!0);

    /// The lanes of `F` for which `f` is set.
    #[inline(always)]
    pub fn from_fn<F: Field>(mut f: impl FnMut(usize) -> Mask) -> Lanes {
        // The compiler may leave a `fold` as a call, outside the kernel and its CPU features.
        let mut bits = 0;
        for lane in 0..F::LANES {
            bits |= f(lane).word() as u32 & 1 << lane;
        }
        Lanes(bits)
    }

    /// The lanes of `F` for which a public condition holds.
    #[inline(always)]
    pub fn from_fn_vartime<F: Field>(mut f: impl FnMut(usize) -> bool) -> Lanes {
        let mut bits = 0;
        for lane in 0..F::LANES {
            bits |= u32::from(f(lane)) << lane;
        }
        Lanes(bits)
    }

    /// Whether a public value is set in any lane of `F`.
    #[inline(always)]
    pub fn any_vartime<F: Field>(self) -> bool {
        self.0 & ((1 << F::LANES) - 1) != 0
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl $trait for Lanes {
            type Output = Lanes;
            #[inline(always)]
            fn $method(self, other: Lanes) -> Lanes {
                Lanes(self.0.$method(other.0))
            }
        }
    };
}
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Not for Lanes {
    type Output = Lanes;
    #[inline(always)]
    fn not(self) -> Lanes {
        Lanes(!self.0)
    }
}

/// Field arithmetic in lanes. Every method is constant-time, and no lane affects another.
///
/// Code that calls these methods must be inlined into [`enter`](Self::enter) to be fast: mark it
/// `#[inline(always)]`, and keep it out of iterator adaptors.
///
/// # Magnitudes
///
/// Vector back ends add without carrying, so a formula must track how large its limbs can be. The *magnitude* is
/// that bound, in units of a freshly reduced limb. Loads and products have magnitude 1, and each method states
/// what it accepts and returns. No value may pass magnitude 7.
pub trait Field: Copy {
    /// How many elements a value holds.
    const LANES: usize;

    /// Calls `f` in a function of its own, compiled with the back end's CPU features.
    fn enter<R>(f: impl FnOnce() -> R) -> R;

    /// The element `f(lane)` in each lane.
    fn load<'a>(f: impl FnMut(usize) -> &'a FieldElement) -> Self;

    /// Calls `f` with each lane and its element.
    fn store(&self, f: impl FnMut(usize, FieldElement));

    /// The entry of a table of canonical pairs for the [`odd_digit`](crate::backend::odd_digit) of `bits` bits from bit
    /// `start` < 64 of `places(lane)`. The second element takes the digit's sign, and has magnitude 2. Reads the whole table.
    fn lookup_digit<'a, const N: usize>(
        table: &[[TableLimbs<N>; 4]; 2],
        places: impl FnMut(usize) -> &'a Limbs,
        start: u32,
        bits: u32,
    ) -> [Self; 2];

    /// Option `index(lane)` in each lane. Reads all the options. The largest magnitude.
    fn choose<const N: usize>(options: &[Self; N], index: impl FnMut(usize) -> u32) -> Self;

    /// Each lane of the value `from[lane]`, whose address is public. The largest magnitude.
    #[inline(always)]
    fn gather_vartime(from: &[&Self; MAX_LANES]) -> Self {
        let mut gathered = *from[0];
        for (lane, from) in from.iter().enumerate().take(Self::LANES).skip(1) {
            gathered = Self::select(Lanes(1 << lane), from, &gathered);
        }
        gathered
    }

    /// Becomes `value`. For a vector, `=` would call `memcpy`, which takes a third as long as a product.
    #[inline(always)]
    fn assign(&mut self, value: &Self) {
        *self = *value;
    }

    /// Becomes the product of `a` and `b`, without a copy.
    #[inline(always)]
    fn assign_mul(&mut self, a: &Self, b: &Self) {
        self.assign(&a.mul(b));
    }

    /// `yes` in the given lanes and `no` in the others. The larger magnitude.
    fn select(lanes: Lanes, yes: &Self, no: &Self) -> Self;

    /// The sum. Magnitudes add.
    fn add(&self, b: &Self) -> Self;

    /// The difference, for `b` of magnitude 1. The magnitude grows by 2.
    fn sub(&self, b: &Self) -> Self;

    /// The negation of a value of magnitude 1. Magnitude 2.
    fn neg(&self) -> Self;

    /// Half the value. Magnitude m becomes m/2 + 1.
    fn half(&self) -> Self;

    /// The same value at magnitude 1.
    fn reduce(&self) -> Self;

    /// The product. The magnitudes multiply to at most 6.5, here and in every sum of products below.
    fn mul(&self, b: &Self) -> Self;

    /// The square.
    fn square(&self) -> Self;

    /// self·b − c, for any `c`. Magnitude 1.
    fn mul_sub(&self, b: &Self, c: &Self) -> Self;

    /// self² − c, for any `c`. Magnitude 1.
    fn square_sub(&self, c: &Self) -> Self;

    /// self·b + c·d. Magnitude 1.
    fn mul_add_mul(&self, b: &Self, c: &Self, d: &Self) -> Self;

    /// self·b + c². Magnitude 1.
    fn mul_add_square(&self, b: &Self, c: &Self) -> Self;

    /// Negates a value of magnitude 1 in the given lanes. Magnitude 2.
    #[inline(always)]
    fn negate_in(&self, lanes: Lanes) -> Self {
        Self::select(lanes, &self.neg(), self)
    }

    /// The same element in every lane.
    #[inline(always)]
    fn splat(element: &FieldElement) -> Self {
        Self::load(|_| element)
    }

    /// The element in the first lane.
    #[inline(always)]
    fn first(&self) -> FieldElement {
        self.to_array()[0]
    }

    /// Each lane's element, then zeros.
    #[inline(always)]
    fn to_array(&self) -> [FieldElement; MAX_LANES] {
        let mut elements = [FieldElement::ZERO; MAX_LANES];
        self.store(|lane, element| elements[lane] = element);
        elements
    }

    /// The lanes that hold zero.
    #[inline(always)]
    fn is_zero(&self) -> Lanes {
        let elements = self.to_array();
        Lanes::from_fn::<Self>(|lane| limbs::is_zero(elements[lane].limbs()))
    }

    /// Whether a public value is zero in any lane.
    #[inline(always)]
    fn any_zero_vartime(&self) -> bool {
        self.is_zero().any_vartime::<Self>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::{Kernel, run_batch};

    #[test]
    fn a_public_condition_sets_exactly_its_lanes() {
        struct Each;
        impl Kernel for Each {
            type Output = ();
            fn run<F: Field>(self) {
                for lane in 0..F::LANES {
                    let one = Lanes::from_fn_vartime::<F>(|other| other == lane);
                    assert_eq!((one.0, (!one).0), (1 << lane, !(1 << lane)));
                    assert!(one.any_vartime::<F>() && !(one & !one).any_vartime::<F>());
                }
            }
        }
        run_batch(Each);
    }
}
