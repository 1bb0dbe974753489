//! The public side of a shared key.

use crate::polynomial::public_share_vartime;
use crate::{Error, PublicKey, read_public_shares, stored};
use alloc::{vec, vec::Vec};
use fastk1_group::{AffinePoint, Point, Scalar, multi_mul_vartime};
use fastk1_hash::Sha256;

/// The most participants in a group. A later release may raise it.
pub const MAX_PARTICIPANTS: usize = 4096;

const KIND: &[u8; 3] = b"frg";

/// A threshold, a key, and each participant's public share. Any `threshold` of the shares interpolate to the key.
///
/// Every participant must hold the same group: compare them over a channel that the dealer does not control.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub(crate) threshold: usize,
    pub(crate) key: PublicKey,
    pub(crate) shares: Vec<PublicKey>,
}

pub(crate) fn check_threshold(threshold: usize, participants: usize) -> Result<(), Error> {
    let in_range = (1..=participants).contains(&threshold) && participants <= MAX_PARTICIPANTS;
    if in_range { Ok(()) } else { Err(Error::Threshold { threshold, participants }) }
}

impl Group {
    /// Checks that the public shares, in the participants' order, are shares of the key.
    pub fn new(threshold: usize, key: PublicKey, public_shares: Vec<PublicKey>) -> Result<Self, Error> {
        check_threshold(threshold, public_shares.len())?;
        let group = Group { threshold, key, shares: public_shares };
        if group.is_consistent_vartime() { Ok(group) } else { Err(Error::InconsistentGroup) }
    }

    /// The group of a dealer's commitment to its polynomial: the points of the coefficients, from the key up.
    pub fn from_commitment(commitment: &[PublicKey], participants: usize) -> Result<Self, Error> {
        check_threshold(commitment.len(), participants)?;
        let points: Vec<_> = commitment.iter().map(|key| Some(*key.as_point())).collect();
        Self::evaluated(commitment[0], &points, participants)
    }

    /// The group of a commitment that starts with `key`, for numbers that are in range.
    pub(crate) fn evaluated(
        key: PublicKey,
        commitment: &[Option<AffinePoint>],
        participants: usize,
    ) -> Result<Self, Error> {
        let points: Vec<_> = (0..participants).map(|i| public_share_vartime(commitment, i)).collect();
        let points = Point::to_affine_batch_vartime(&points).into_iter().enumerate();
        let shares = points.map(|(i, point)| point.map(PublicKey::from).ok_or(Error::InvalidPublicShare(i)));
        Ok(Group { threshold: commitment.len(), key, shares: shares.collect::<Result<_, _>>()? })
    }

    /// Whether the key P₀ and the shares P₁ … Pₙ lie on a polynomial of degree below t.
    ///
    /// They do exactly if Σ (−1)ˣ·m(x)·Pₓ / (x!·(n − x)!), the n-th finite difference of m·P, is zero for every m of
    /// degree up to n − t. One m = (x − r)ⁿ⁻ᵗ with a hashed r stands for all: otherwise the sum is a non-zero
    /// polynomial in r, with at most n − t roots.
    fn is_consistent_vartime(&self) -> bool {
        let n = self.shares.len();
        let r = Scalar::from_bytes_reduced(
            &Sha256::tagged(b"fastk1/frost/group").chain(&self.to_bytes()).finalize(),
        );
        let mut inverse_factorials = vec![Scalar::ONE; n + 1];
        for x in 1..=n {
            inverse_factorials[x] = inverse_factorials[x - 1] * Scalar::from(x as u64);
        }
        Scalar::invert_batch_vartime(&mut inverse_factorials);
        let term = |(x, point): (usize, &PublicKey)| {
            let m = power_vartime(Scalar::from(x as u64) - r, n - self.threshold);
            let weight = m * inverse_factorials[x] * inverse_factorials[n - x];
            (if x % 2 == 1 { -weight } else { weight }, *point.as_point())
        };
        let terms: Vec<_> = [&self.key].into_iter().chain(&self.shares).enumerate().map(term).collect();
        multi_mul_vartime(&Scalar::ZERO, &terms).is_infinity().into()
    }

    /// How many participants must sign.
    pub fn threshold(&self) -> usize {
        self.threshold
    }

    /// The group's key.
    pub fn public_key(&self) -> PublicKey {
        self.key
    }

    /// Each participant's public share.
    pub fn public_shares(&self) -> &[PublicKey] {
        &self.shares
    }

    pub(crate) fn public_share(&self, participant: usize) -> Result<&PublicKey, Error> {
        self.shares.get(participant).ok_or(Error::UnknownParticipant(participant))
    }

    /// The stored form: `frg`, the version 1, t and n in two bytes each, the key, the public shares, and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let shares: Vec<_> = self.shares.iter().map(PublicKey::to_bytes).collect();
        let (t, n) = (stored::number(self.threshold), stored::number(shares.len()));
        let mut bytes = vec![0; stored::FRAME + 4 + 33 * (1 + shares.len())];
        stored::write(&mut bytes, KIND, &[&t, &n, &self.key.to_bytes(), shares.as_flattened()]);
        bytes
    }

    /// Reads the stored form, and checks it as [`new`](Self::new) does.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let body = &mut stored::read(bytes, KIND)?;
        let (threshold, participants) = (stored::take_number(body)?, stored::take_number(body)?);
        check_threshold(threshold, participants)?;
        let key = PublicKey::from_bytes(stored::take::<33>(body)?).map_err(|_| Error::StoredDamaged)?;
        if body.len() != 33 * participants {
            return Err(Error::StoredDamaged);
        }
        Self::new(threshold, key, read_public_shares(body.as_chunks().0)?)
    }
}

fn power_vartime(base: Scalar, exponent: usize) -> Scalar {
    let step =
        |power: Scalar, bit| if exponent >> bit & 1 == 1 { power * power * base } else { power * power };
    (0..usize::BITS - exponent.leading_zeros()).rev().fold(Scalar::ONE, step)
}
