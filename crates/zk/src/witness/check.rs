//! Recomputes each value of a witness from the statement, by big integers.

use super::curve::{Curve, INFINITY, Point};
use super::{Witness, challenge_hash};
use crate::Error;
use fastk1_group::AffinePoint;
use num_bigint::BigUint;
use {fastk1_ecdsa as ecdsa, fastk1_schnorr as schnorr};

/// An ECDSA witness's names, in order. BIP-340's has no `s_inverse`.
const NAMES: &str =
    "key.x key.y r s hash s_inverse u1 u2 u1_g.x u1_g.y u2_key.x u2_key.y slope nonce.x nonce.y";

impl Witness {
    /// Checks that this is the witness of a valid ECDSA signature: the module's values, in their order, and no
    /// others. The error names the first wrong value, or is [`Error::Mismatch`] if the values are right and the
    /// signature is not.
    pub fn check_ecdsa(
        &self,
        key: &ecdsa::VerifyingKey,
        digest: &[u8; 32],
        signature: &ecdsa::Signature,
    ) -> Result<(), Error> {
        let (key, [r, s, hash]) =
            self.check_inputs(key.public_key().as_point(), &signature.to_bytes(), digest)?;
        let curve = Curve::secp256k1();
        let inverse = self.expect("s_inverse", s.modinv(&curve.n).ok_or(Error::Mismatch)?)?;
        let [x, _] = self.check_sum(&curve, hash * &inverse, &r * &inverse, &key)?;
        self.check_order(NAMES.split(' '))?;
        if x % &curve.n == r { Ok(()) } else { Err(Error::Mismatch) }
    }

    /// [`check_ecdsa`](Self::check_ecdsa) for a BIP-340 signature.
    pub fn check_schnorr(
        &self,
        key: &schnorr::VerifyingKey,
        message: &[u8],
        signature: &schnorr::Signature,
    ) -> Result<(), Error> {
        let bytes = signature.to_bytes();
        let hash = challenge_hash(&key.to_bytes(), message, &bytes);
        let (key, [r, s, hash]) = self.check_inputs(key.public_key().as_point(), &bytes, &hash)?;
        let curve = Curve::secp256k1();
        let [x, y] = self.check_sum(&curve, s, &curve.n - hash % &curve.n, &key)?;
        self.check_order(NAMES.split(' ').filter(|&name| name != "s_inverse"))?;
        if x == r && !y.bit(0) { Ok(()) } else { Err(Error::Mismatch) }
    }

    /// The key, and r, s and the hash.
    fn check_inputs(
        &self,
        key: &AffinePoint,
        signature: &[u8; 64],
        hash: &[u8; 32],
    ) -> Result<(Point, [BigUint; 3]), Error> {
        let input = |name, bytes: &[u8]| self.expect(name, BigUint::from_bytes_be(bytes));
        let key = [input("key.x", &key.x().to_bytes())?, input("key.y", &key.y().to_bytes())?];
        Ok((key, [input("r", &signature[..32])?, input("s", &signature[32..])?, input("hash", hash)?]))
    }

    /// Checks the steps of u1·G + u2·P, and returns it if it is finite.
    fn check_sum(&self, curve: &Curve, u1: BigUint, u2: BigUint, key: &Point) -> Result<Point, Error> {
        let (u1, u2) = (self.expect("u1", u1 % &curve.n)?, self.expect("u2", u2 % &curve.n)?);
        let left = self.expect_point(["u1_g.x", "u1_g.y"], curve.mul(&u1, &curve.g))?;
        let right = self.expect_point(["u2_key.x", "u2_key.y"], curve.mul(&u2, key))?;
        self.expect("slope", curve.slope(&left, &right).unwrap_or_default())?;
        let nonce = self.expect_point(["nonce.x", "nonce.y"], curve.add(&left, &right))?;
        if nonce == INFINITY { Err(Error::Mismatch) } else { Ok(nonce) }
    }

    /// The values are checked by name, but a circuit may read them by position.
    fn check_order(&self, mut names: impl Iterator<Item = &'static str>) -> Result<(), Error> {
        let stray = self.iter().position(|(name, _)| names.next() != Some(name));
        stray.map_or(Ok(()), |index| Err(Error::StrayValue(index)))
    }

    fn expect_point(&self, names: [&'static str; 2], [x, y]: Point) -> Result<Point, Error> {
        Ok([self.expect(names[0], x)?, self.expect(names[1], y)?])
    }

    fn expect(&self, name: &'static str, value: BigUint) -> Result<BigUint, Error> {
        self.integer(name).filter(|found| *found == value).ok_or(Error::Witness(name))
    }
}
