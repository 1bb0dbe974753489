//! The participants who take part in one session.

use crate::polynomial::x_of;
use crate::{Error, Group};
use alloc::{vec, vec::Vec};
use fastk1_group::Scalar;

/// Enough distinct participants of a group, in ascending order.
#[derive(Clone, Debug)]
pub struct Signers(Vec<usize>);

impl Signers {
    pub fn new(group: &Group, participants: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        let mut listed = vec![false; group.shares.len()];
        for participant in participants {
            if core::mem::replace(
                listed.get_mut(participant).ok_or(Error::UnknownParticipant(participant))?,
                true,
            ) {
                return Err(Error::Repeated(participant));
            }
        }
        let signers: Vec<_> = (0..listed.len()).filter(|&participant| listed[participant]).collect();
        if signers.len() < group.threshold {
            return Err(Error::TooFewSigners { threshold: group.threshold, signers: signers.len() });
        }
        Ok(Signers(signers))
    }

    pub fn as_slice(&self) -> &[usize] {
        &self.0
    }

    pub fn position(&self, participant: usize) -> Result<usize, Error> {
        self.0.binary_search(&participant).map_err(|_| Error::NotASigner(participant))
    }

    /// The messages in the signers' order, if there is exactly one from each.
    pub fn arrange<T: Copy>(&self, messages: &[(usize, T)]) -> Result<Vec<T>, Error> {
        let mut slots = vec![None; self.0.len()];
        for &(participant, message) in messages {
            if slots[self.position(participant)?].replace(message).is_some() {
                return Err(Error::Repeated(participant));
            }
        }
        slots
            .into_iter()
            .zip(&self.0)
            .map(|(slot, &participant)| slot.ok_or(Error::Missing(participant)))
            .collect()
    }

    /// The weight of a signer's share in the key: Π xⱼ / (xⱼ − x) over the other signers.
    pub fn lagrange_vartime(&self, participant: usize) -> Result<Scalar, Error> {
        self.position(participant)?;
        let (x, mut numerator, mut denominator) = (x_of(participant), Scalar::ONE, Scalar::ONE);
        for other in self.0.iter().filter(|&&other| other != participant).map(|&other| x_of(other)) {
            numerator *= other;
            denominator *= other - x;
        }
        Ok(numerator * denominator.invert_vartime())
    }
}
