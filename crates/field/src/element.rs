//! The canonical field element.

use crate::backend::{Kernel, run_single};
use crate::lanes::Field;
use crate::power::sqrt_candidates;
use fastk1_base::internal::limbs::{self, Limbs};
use subtle::{ConstantTimeEq, CtOption};

/// The field's prime.
pub const P: Limbs = limbs::from_hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f");

/// An integer modulo p, always fully reduced.
#[derive(Clone, Copy, Default)]
pub struct FieldElement(Limbs);

fastk1_base::residue!(FieldElement, P);

impl FieldElement {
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
