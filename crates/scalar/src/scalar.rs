//! The canonical scalar.

use crate::order::{N, reduce, reduce_wide};
use fastk1_base::internal::limbs::{self, Limbs};
use fastk1_base::internal::{self as base, Arith, Job};
use subtle::Choice;

/// An integer modulo n, always fully reduced.
///
/// It is a plain number, which can be copied and printed. Keep a long-lived secret in a `SecretKey`.
#[derive(Clone, Copy, Default)]
pub struct Scalar(Limbs);

fastk1_base::residue!(Scalar, N);

impl Scalar {
    /// Whether the value is above n/2.
    #[inline]
    pub fn is_high(&self) -> Choice {
        limbs::less(&const { limbs::halve(&N) }, &self.0).into()
    }

    #[inline(always)]
    fn reduced(value: &Limbs) -> Self {
        Self(reduce(value))
    }

    fn product(&self, other: &Self) -> Self {
        struct Product<'a>(&'a Limbs, &'a Limbs);
        impl Job for Product<'_> {
            type Output = Limbs;
            #[inline(always)]
            fn run<A: Arith>(self) -> Limbs {
                reduce_wide::<A>(A::mul_wide(self.0, self.1))
            }
        }
        Self(base::run(Product(&self.0, &other.0)))
    }
}
