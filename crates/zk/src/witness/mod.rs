//! The values that a SNARK circuit needs to check an ECDSA or a BIP-340 signature, in limbs of a chosen width.
//!
//! Both relations compute R = `u1`·G + `u2`·P. A witness holds these values, in this order:
//!
//! | Names | ECDSA | BIP-340 |
//! | --- | --- | --- |
//! | `key.x`, `key.y` | The public key P | The same, with an even y |
//! | `r`, `s` | The signature | The same |
//! | `hash` | The digest, before any reduction | The challenge's hash, before any reduction |
//! | `s_inverse` | 1/`s` mod n | Absent |
//! | `u1`, `u2` | `hash`/`s` and `r`/`s` mod n | `s` and −`hash` mod n |
//! | `u1_g.x`, `u1_g.y`, `u2_key.x`, `u2_key.y` | The two products; (0, 0) stands for infinity | The same |
//! | `slope` | Of the chord or tangent through them; 0 if one is infinite | The same |
//! | `nonce.x`, `nonce.y` | R, with x ≡ `r` (mod n) | R, with x = `r` and an even y |
//!
//! The steps within a multiplication depend on the circuit's method, and are left to it. ECDSA's relation holds for a
//! high s too. Nothing here is constant-time or wiped, so it does not hide a signature from whoever shares the machine.
//!
//! ```
//! use fastk1_zk::witness::Witness;
//!
//! let key = fastk1_schnorr::SigningKey::from_bytes(&[7; 32])?;
//! let (public, signature) = (key.verifying_key(), key.sign(b"text", &[9; 32]));
//! let witness = Witness::schnorr(&public, b"text", &signature, 88)?;
//! assert_eq!(witness.get("nonce.y").map(<[u128]>::len), Some(3));
//! witness.check_schnorr(&public, b"text", &signature)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod check;
mod curve;

use crate::Error;
use alloc::{string::String, vec::Vec};
use fastk1_hash::Sha256;
use num_bigint::BigUint;

/// Named integers below 2^256. Each has ⌈256 / width⌉ limbs, the least significant first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    limb_bits: u32,
    values: Vec<(String, Vec<u128>)>,
}

impl Witness {
    /// A witness from elsewhere, to be checked. Only the width, from 1 to 128 bits, is checked here.
    pub fn from_limbs<N: Into<String>>(
        limb_bits: u32,
        values: impl IntoIterator<Item = (N, Vec<u128>)>,
    ) -> Result<Self, Error> {
        if !(1..=128).contains(&limb_bits) {
            return Err(Error::LimbBits(limb_bits));
        }
        Ok(Witness {
            limb_bits,
            values: values.into_iter().map(|(name, limbs)| (name.into(), limbs)).collect(),
        })
    }

    /// The width of a limb.
    pub fn limb_bits(&self) -> u32 {
        self.limb_bits
    }

    /// The limbs of the value with this name, if there is exactly one.
    pub fn get(&self, name: &str) -> Option<&[u128]> {
        let mut found = self.iter().filter(|value| value.0 == name);
        found.next().filter(|_| found.next().is_none()).map(|value| value.1)
    }

    /// Each value's name and limbs.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u128])> {
        self.values.iter().map(|(name, limbs)| (&name[..], &limbs[..]))
    }

    fn limb_count(&self) -> u32 {
        256u32.div_ceil(self.limb_bits)
    }

    /// Appends a big-endian integer.
    fn push(&mut self, name: &str, bytes: &[u8]) {
        let value = BigUint::from_bytes_be(bytes);
        let limb = |i: u32| {
            let bits = (i * self.limb_bits..(i + 1) * self.limb_bits).rev();
            bits.fold(0, |limb, bit| limb << 1 | u128::from(value.bit(bit.into())))
        };
        self.values.push((name.into(), (0..self.limb_count()).map(limb).collect()));
    }

    /// The integer with this name, if it has the right number of limbs and each is in range.
    fn integer(&self, name: &str) -> Option<BigUint> {
        let limbs = self.get(name).filter(|limbs| limbs.len() == self.limb_count() as usize)?;
        let fit = limbs.iter().all(|limb| limb.leading_zeros() >= 128 - self.limb_bits);
        fit.then(|| limbs.iter().rev().fold(BigUint::ZERO, |value, &limb| (value << self.limb_bits) + limb))
    }
}

/// BIP-340's challenge, before its reduction.
fn challenge_hash(key: &[u8; 32], message: &[u8], signature: &[u8; 64]) -> [u8; 32] {
    Sha256::tagged(b"BIP0340/challenge").chain(&signature[..32]).chain(key).chain(message).finalize()
}
