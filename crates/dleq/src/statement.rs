//! Verification: the nonce points s·G − e·A and s·B − e·C must hash to e.

use crate::hashes::CHALLENGE;
use crate::{Error, Proof, PublicKey};
use fastk1_group::{AffinePoint, Point, Scalar, mul_add_vartime, multi_mul_vartime};

/// The claim that A = a·G and C = a·B for one a, bound to a message or to none.
///
/// Verification treats all of it as public, the share C included, and is not constant-time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Statement {
    pub(crate) generator: PublicKey,
    pub(crate) public_key: PublicKey,
    pub(crate) base: PublicKey,
    pub(crate) share: PublicKey,
    pub(crate) message: Option<[u8; 32]>,
}

impl Statement {
    /// The claim that `share` (C) is `base` (B) times the secret of `public_key` (A), with no message.
    pub fn new(public_key: PublicKey, base: PublicKey, share: PublicKey) -> Self {
        Statement { generator: AffinePoint::GENERATOR.into(), public_key, base, share, message: None }
    }

    /// The same claim, bound to a message.
    #[must_use]
    pub fn with_message(self, message: &[u8; 32]) -> Self {
        Statement { message: Some(*message), ..self }
    }

    /// The same claim, with another point in the place of the curve's generator G.
    #[must_use]
    pub fn with_generator(self, generator: PublicKey) -> Self {
        Statement { generator, ..self }
    }

    /// A = a·G.
    pub fn public_key(&self) -> PublicKey {
        self.public_key
    }

    /// B.
    pub fn base(&self) -> PublicKey {
        self.base
    }

    /// C = a·B.
    pub fn share(&self) -> PublicKey {
        self.share
    }

    /// Verifies a proof.
    pub fn verify(&self, proof: &Proof) -> Result<(), Error> {
        let (s, minus_e) = proof.factors();
        let nonces = self.pairs().map(|(base, product)| match base == AffinePoint::GENERATOR {
            true => mul_add_vartime(&s, &minus_e, &product),
            false => multi_mul_vartime(&Scalar::ZERO, &[(s, base), (minus_e, product)]),
        });
        self.verdict(proof, &nonces.each_ref().map(Point::to_affine_vartime))
    }

    /// (G, A) and (B, C).
    pub(crate) fn pairs(&self) -> [(AffinePoint, AffinePoint); 2] {
        [(self.generator, self.public_key), (self.base, self.share)]
            .map(|(base, product)| (*base.as_point(), *product.as_point()))
    }

    /// Judges a proof by its recomputed nonce points.
    pub(crate) fn verdict(&self, proof: &Proof, nonces: &[Option<AffinePoint>; 2]) -> Result<(), Error> {
        match *nonces {
            [Some(r1), Some(r2)] if self.challenge(&[r1.into(), r2.into()]) == proof.e => Ok(()),
            _ => Err(Error::Mismatch),
        }
    }

    pub(crate) fn challenge(&self, nonces: &[PublicKey; 2]) -> [u8; 32] {
        let mut hash = CHALLENGE.resume();
        for point in [&self.public_key, &self.base, &self.share, &self.generator].into_iter().chain(nonces) {
            hash.update(&point.to_bytes());
        }
        hash.chain(self.message_bytes()).finalize()
    }

    /// An absent message is hashed as an empty one.
    pub(crate) fn message_bytes(&self) -> &[u8] {
        self.message.as_ref().map_or(&[], |message| message)
    }
}
