//! Grin's challenges: a chain of SHA-256 from 32 zero bytes, in which each link is the next challenge.
//!
//! Grin fails on a hash that is zero or not below the order, which takes 2^127 tries to find. Here it is reduced.

use super::claim::padded;
use super::{Claim, Generators};
use crate::pedersen::Commitment;
use crate::signed_point::SignedPoint;
use fastk1_group::Scalar;
use fastk1_hash::Sha256;

#[derive(Clone)]
pub struct Transcript([u8; 32]);

impl Transcript {
    /// The chain after the statement.
    pub fn new(generators: &Generators, commitments: &[Commitment], claim: &Claim<'_>) -> Self {
        let mut transcript = Transcript([0; 32]);
        for commitment in padded(commitments) {
            transcript.points(&[commitment.0, generators.value_generator]);
        }
        if let Some(extra_data) = claim.extra_data {
            transcript.link(&[extra_data]);
        }
        transcript
    }

    pub fn state(&self) -> &[u8; 32] {
        &self.0
    }

    /// The challenge after two points.
    pub fn points(&mut self, [left, right]: &[SignedPoint; 2]) -> Scalar {
        self.link(&[&[left.sign << 1 | right.sign], &left.x(), &right.x()])
    }

    /// y and z, which follow A and S.
    pub fn y_and_z(&mut self, a_and_s: &[SignedPoint; 2]) -> (Scalar, Scalar) {
        (self.points(a_and_s), self.points(a_and_s))
    }

    /// u, the factor of G in the inner-product argument, which follows −τₓ, −μ and t.
    pub fn u(&mut self, minus_tau: &Scalar, minus_mu: &Scalar, t: &Scalar) -> Scalar {
        self.link(&[&minus_tau.to_bytes(), &minus_mu.to_bytes()]);
        self.link(&[&t.to_bytes()])
    }

    fn link(&mut self, parts: &[&[u8]]) -> Scalar {
        self.0 = parts.iter().fold(Sha256::new().chain(&self.0), |hash, part| hash.chain(part)).finalize();
        Scalar::from_bytes_reduced(&self.0)
    }
}
