//! Computes a witness with the library's own arithmetic.

use super::{Witness, challenge_hash};
use crate::Error;
use alloc::vec::Vec;
use fastk1_group::{AffinePoint, FieldElement, Point, Scalar, mul_add_vartime};
use {fastk1_ecdsa as ecdsa, fastk1_schnorr as schnorr};

impl Witness {
    /// The witness of a valid ECDSA signature, with a low or a high s, in limbs of 1 to 128 bits.
    pub fn ecdsa(
        key: &ecdsa::VerifyingKey,
        digest: &[u8; 32],
        signature: &ecdsa::Signature,
        limb_bits: u32,
    ) -> Result<Self, Error> {
        let (point, bytes) = (*key.public_key().as_point(), signature.to_bytes());
        let mut witness = Self::with_inputs(limb_bits, &point, &bytes, digest)?;
        key.verify(digest, &signature.normalize_s()).map_err(|_| Error::Mismatch)?;
        let [r, s] = halves(&bytes);
        let inverse = s.invert_vartime();
        witness.push("s_inverse", &inverse.to_bytes());
        witness.push_sum(Scalar::from_bytes_reduced(digest) * inverse, r * inverse, &point);
        Ok(witness)
    }

    /// The witness of a valid BIP-340 signature, in limbs of 1 to 128 bits.
    pub fn schnorr(
        key: &schnorr::VerifyingKey,
        message: &[u8],
        signature: &schnorr::Signature,
        limb_bits: u32,
    ) -> Result<Self, Error> {
        let (point, bytes) = (*key.public_key().as_point(), signature.to_bytes());
        let hash = challenge_hash(&key.to_bytes(), message, &bytes);
        let mut witness = Self::with_inputs(limb_bits, &point, &bytes, &hash)?;
        key.verify(message, signature).map_err(|_| Error::Mismatch)?;
        witness.push_sum(halves(&bytes)[1], -Scalar::from_bytes_reduced(&hash), &point);
        Ok(witness)
    }

    fn with_inputs(
        limb_bits: u32,
        key: &AffinePoint,
        signature: &[u8; 64],
        hash: &[u8; 32],
    ) -> Result<Self, Error> {
        let mut witness = Self::from_limbs::<&str>(limb_bits, Vec::new())?;
        witness.push_point(["key.x", "key.y"], (*key).into());
        witness.push("r", &signature[..32]);
        witness.push("s", &signature[32..]);
        witness.push("hash", hash);
        Ok(witness)
    }

    /// Appends the steps of u1·G + u2·P, which is finite.
    fn push_sum(&mut self, u1: Scalar, u2: Scalar, key: &AffinePoint) {
        self.push("u1", &u1.to_bytes());
        self.push("u2", &u2.to_bytes());
        let [left, right] =
            [(u1, Scalar::ZERO), (Scalar::ZERO, u2)].map(|(a, b)| mul_add_vartime(&a, &b, key));
        let slope = match (
            self.push_point(["u1_g.x", "u1_g.y"], left),
            self.push_point(["u2_key.x", "u2_key.y"], right),
        ) {
            (Some(p), Some(q)) if p == q => {
                FieldElement::from(3) * p.x().square() * (p.y() + p.y()).invert_vartime()
            }
            (Some(p), Some(q)) => (q.y() - p.y()) * (q.x() - p.x()).invert_vartime(),
            _ => FieldElement::ZERO,
        };
        self.push("slope", &slope.to_bytes());
        self.push_point(["nonce.x", "nonce.y"], left + right);
    }

    fn push_point(&mut self, [x, y]: [&str; 2], point: Point) -> Option<AffinePoint> {
        let affine = point.to_affine_vartime();
        let bytes = affine.map_or([0; 65], |point| point.to_uncompressed());
        self.push(x, &bytes[1..33]);
        self.push(y, &bytes[33..]);
        affine
    }
}

fn halves(signature: &[u8; 64]) -> [Scalar; 2] {
    [0, 1].map(|half| Scalar::from_bytes_reduced(&signature.as_chunks().0[half]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Skips the verification, so that every value is right and only the last constraint fails.
    #[test]
    fn the_checker_refuses_the_true_steps_of_an_invalid_signature() {
        let key = schnorr::SigningKey::from_bytes(&[7; 32]).unwrap().verifying_key();
        let (point, mut bytes) = (*key.public_key().as_point(), [1; 64]);
        let [r, s] = halves(&bytes);

        let mut witness = Witness::with_inputs(64, &point, &bytes, &s.to_bytes()).unwrap();
        witness.push("s_inverse", &s.invert().to_bytes());
        witness.push_sum(Scalar::ONE, r * s.invert(), &point);
        let (ecdsa_key, signature) =
            (ecdsa::PublicKey::from(point).into(), ecdsa::Signature::from_bytes(&bytes));
        assert_eq!(witness.check_ecdsa(&ecdsa_key, &s.to_bytes(), &signature.unwrap()), Err(Error::Mismatch));

        // r is G's x. The nonce point −G has an odd y, and 2·G has an even y but another x.
        let (d, k) = (Scalar::from_bytes_reduced(&[7; 32]), Scalar::ONE);
        let d = if fastk1_ct::mul_generator(&d) == point.into() { d } else { -d };
        bytes[..32].copy_from_slice(&AffinePoint::GENERATOR.x().to_bytes());
        let hash = challenge_hash(&key.to_bytes(), b"", &bytes);
        let e = Scalar::from_bytes_reduced(&hash);
        for (k, expected) in [(k, Ok(())), (-k, Err(Error::Mismatch)), (k + k, Err(Error::Mismatch))] {
            bytes[32..].copy_from_slice(&(k + e * d).to_bytes());
            let mut witness = Witness::with_inputs(64, &point, &bytes, &hash).unwrap();
            witness.push_sum(k + e * d, -e, &point);
            assert_eq!(
                witness.check_schnorr(&key, b"", &schnorr::Signature::from_bytes(&bytes).unwrap()),
                expected
            );
        }
    }
}
