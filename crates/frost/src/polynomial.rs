//! Shamir's secret sharing with Feldman's commitments. Participant i's share is the value at i + 1.

use alloc::vec::Vec;
use fastk1_group::{AffinePoint, Point, Scalar};
use fastk1_hash::Sha256;
use zeroize::Zeroizing;

/// Where a participant's share lies.
pub fn x_of(participant: usize) -> Scalar {
    Scalar::from(participant as u64 + 1)
}

/// A secret polynomial, by its coefficients from the constant one up.
pub struct Polynomial(pub Zeroizing<Vec<Scalar>>);

impl Polynomial {
    /// The polynomial whose coefficient j is this hash with j appended in four bytes.
    pub fn from_hash(hash: &Sha256, coefficients: usize) -> Self {
        let coefficient =
            |j: u32| Scalar::from_bytes_reduced(&hash.clone().chain(&j.to_be_bytes()).finalize());
        // The range has an exact length, so the vector never moves.
        Polynomial(Zeroizing::new((0..coefficients as u32).map(coefficient).collect()))
    }

    /// A participant's secret share.
    pub fn share(&self, participant: usize) -> Zeroizing<Scalar> {
        let x = x_of(participant);
        Zeroizing::new(self.0.iter().rev().fold(Scalar::ZERO, |sum, &coefficient| sum * x + coefficient))
    }
}

/// A participant's public share, from the coefficients' points, in which `None` is infinity. Horner's rule takes
/// only a few doublings for each, as x is small.
pub fn public_share_vartime(commitment: &[Option<AffinePoint>], participant: usize) -> Point {
    let x = participant + 1;
    commitment.iter().rev().fold(Point::INFINITY, |sum, coefficient| {
        let step =
            |product: Point, bit| if x >> bit & 1 == 1 { product.double() + sum } else { product.double() };
        let product = (0..x.ilog2()).rev().fold(sum, step);
        coefficient.map_or(product, |point| product + point)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::vec;
    use fastk1_testkit::{hex, serde_json::Value, vectors};

    #[test]
    fn the_rfcs_polynomial_gives_its_shares() {
        let Some(file) = vectors::json("rfc9591/frost-secp256k1-sha256.json") else { return };
        let scalar = |value: &Value| Scalar::from_bytes(&hex::array(value.as_str().unwrap())).unwrap();
        let inputs = &file["inputs"];
        let coefficients =
            vec![scalar(&inputs["group_secret_key"]), scalar(&inputs["share_polynomial_coefficients"][0])];
        let polynomial = Polynomial(Zeroizing::new(coefficients));
        for i in 0..3 {
            assert_eq!(*polynomial.share(i), scalar(&inputs["participant_shares"][i]["participant_share"]));
        }
    }

    #[test]
    fn public_shares_are_the_points_of_the_secret_ones() {
        let mut polynomial = Polynomial::from_hash(&Sha256::new(), 4);
        polynomial.0[2] = Scalar::ZERO;
        let commitment: Vec<_> =
            polynomial.0.iter().map(|c| fastk1_ct::mul_generator(c).to_affine()).collect();
        for i in (0..20).chain(crate::MAX_PARTICIPANTS - 2..crate::MAX_PARTICIPANTS) {
            assert_eq!(public_share_vartime(&commitment, i), fastk1_ct::mul_generator(&polynomial.share(i)));
        }
    }
}
