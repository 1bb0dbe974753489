//! Randomised multiplications, against attackers who measure power or radiation.

use crate::fixed_base::GENERATOR;
use crate::{factor, fixed_base, mul_generator, variable_base};
use fastk1_base::backend::{Depth, guard, limbs};
use fastk1_field::FieldElement;
use fastk1_group::{AffinePoint, Point, Scalar};
use fastk1_hash::Sha256;
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

/// Random values that change a multiplication's intermediate values, but never its result.
///
/// The plain functions are already constant-time. Blinding is a further defence for devices whose power or
/// radiation an attacker can measure, and no such measurement of it has been made. A scalar k is used as k − b and
/// b, and single multiplications also start from a random Z. That adds one addition to k·G, and doubles the cost of
/// k·P. Make a new one from time to time.
#[derive(Clone)]
pub struct Blinding {
    pub(crate) b: Scalar,
    pub(crate) b_times_g: AffinePoint,
    pub(crate) z: FieldElement,
}

impl Blinding {
    /// Derives the values from 32 random bytes, at the cost of one k·G.
    pub fn new(entropy: &[u8; 32]) -> Self {
        guard(Depth::Single, || {
            let seeded = Sha256::tagged(b"fastk1/blinding").chain(entropy);
            let draw = |label: u8| Zeroizing::new(seeded.clone().chain(&[label]).finalize());
            let (b, z) = (Scalar::from_bytes_reduced(&draw(0)), factor::from_digest(*draw(1)));
            let b = Scalar::select(limbs::is_zero(b.limbs()), &Scalar::ONE, &b);
            Blinding { b, b_times_g: mul_generator(&b).to_affine().expect("b is not zero"), z }
        })
    }

    /// k·G.
    pub fn mul_generator(&self, k: &Scalar) -> Point {
        guard(Depth::Single, || mul_generator_with(k, Some(self)))
    }

    /// k·P.
    pub fn mul(&self, k: &Scalar, p: &AffinePoint) -> Point {
        guard(Depth::Ladder, || {
            let part = |k: &Scalar| variable_base::single(k, p, Some(&self.z));
            part(&Zeroizing::new(*k - self.b)) + part(&self.b)
        })
    }

    /// k·G for each scalar.
    #[cfg(feature = "alloc")]
    #[cfg_attr(not(any(debug_assertions, feature = "shared-kernels")), inline)]
    pub fn mul_generator_batch(&self, scalars: &[Scalar]) -> alloc::vec::Vec<Point> {
        in_chunks(scalars, |scalars| {
            let blinded = Zeroizing::new(scalars.iter().map(|k| *k - self.b).collect::<alloc::vec::Vec<_>>());
            crate::batch::mul_generator_plus_batch(&blinded, Some(&self.b_times_g))
        })
    }

    /// k·P for each (k, P).
    #[cfg(feature = "alloc")]
    #[cfg_attr(not(any(debug_assertions, feature = "shared-kernels")), inline)]
    pub fn mul_batch(&self, terms: &[(Scalar, AffinePoint)]) -> alloc::vec::Vec<Point> {
        in_chunks(terms, |terms| {
            let mut parts = Zeroizing::new(alloc::vec::Vec::with_capacity(2 * terms.len()));
            terms.iter().for_each(|&(k, p)| parts.extend([(k - self.b, p), (self.b, p)]));
            let parts = Zeroizing::new(crate::mul_batch(&parts));
            parts.as_chunks().0.iter().map(|&[first, second]| first + second).collect()
        })
    }
}

/// Bounds the memory of a batch that needs a copy of its input.
#[cfg(feature = "alloc")]
fn in_chunks<T>(items: &[T], f: impl Fn(&[T]) -> alloc::vec::Vec<Point>) -> alloc::vec::Vec<Point> {
    guard(Depth::Lanes, || {
        let mut out = alloc::vec::Vec::with_capacity(items.len());
        items.chunks(1024).for_each(|items| out.extend_from_slice(&Zeroizing::new(f(items))));
        out
    })
}

/// k·G, blinded if there is a blinding, for a caller that is guarded.
pub fn mul_generator_with(k: &Scalar, blinding: Option<&Blinding>) -> Point {
    match blinding {
        None => fixed_base::single(GENERATOR, k, None, None),
        Some(Blinding { b, b_times_g, z }) => {
            fixed_base::single(GENERATOR, &(*k - *b), Some(b_times_g), Some(z))
        }
    }
}

/// Overwrites every byte of the option. The unused bytes of a `None` hold whatever was on the stack when it was
/// moved, which for a signing key can be part of its secret. A `Some` has no such bytes, and this one is public.
pub fn wipe_blinding(blinding: &mut Option<Blinding>) {
    *blinding = Some(Blinding { b: Scalar::ONE, b_times_g: AffinePoint::GENERATOR, z: FieldElement::ONE });
    zeroize::optimization_barrier(blinding);
}

impl Drop for Blinding {
    fn drop(&mut self) {
        self.b.zeroize();
        self.b_times_g.zeroize();
        self.z.zeroize();
    }
}

impl ZeroizeOnDrop for Blinding {}

impl core::fmt::Debug for Blinding {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Blinding").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wiping_overwrites_a_blinding_and_an_absent_one() {
        for mut blinding in [None, Some(Blinding::new(&[1; 32]))] {
            wipe_blinding(&mut blinding);
            assert!(blinding.is_some_and(|wiped| wiped.b == Scalar::ONE && wiped.z == FieldElement::ONE));
        }
    }
}
