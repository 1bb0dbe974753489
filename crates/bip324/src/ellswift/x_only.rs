//! The x of k·P from the x of P, with no square root.
//!
//! For x = n/d and g = n³ + 7d³, the point (n·g, g²) is P's image on the curve Y² = X³ + 7(dg)³, under the isomorphism
//! that multiplies x by dg. No formula for adding points mentions the curve's constant, so the ordinary multiplication
//! works there, and its result's x is dg times too large.

use super::map::Fraction;
use fastk1_field::FieldElement;
use fastk1_field::internal::{Field, Kernel, run_single};
use fastk1_group::internal::{Affine, Jacobian};
use fastk1_keys::SecretKey;
use zeroize::Zeroizing;

/// Constant-time in the key. `x` **must** be on the curve, or the result would give away bits of the key.
pub fn multiply(key: &SecretKey, x: &Fraction) -> Zeroizing<FieldElement> {
    struct Multiply<'a>(&'a SecretKey, &'a Fraction);
    impl Kernel for Multiply<'_> {
        type Output = FieldElement;
        #[inline(always)]
        fn run<F: Field>(self) -> FieldElement {
            let (Fraction { n, d }, g) = (*self.1, self.1.scaled_y_squared());
            let image = Jacobian::from_affine(&Affine { x: F::splat(&(n * g)), y: F::splat(&g.square()) });
            let image = image.to_points()[0].to_affine_vartime().expect("Z is 1");
            let product = Jacobian::<F>::splat(&Zeroizing::new(fastk1_ct::mul(self.0.as_scalar(), &image)));
            product.x.first() * (product.z.first().square() * d * g).invert()
        }
    }
    Zeroizing::new(run_single(Multiply(key, x)))
}
