//! The coordinator, which holds no secret. It adds what can be added, so that its broadcast is short.

use super::messages::{Broadcast, Contribution};
use super::transcript::{Statement, Transcript};
use super::{Error, Fault, Parameters, RecoveryData};
use alloc::vec::Vec;
use fastk1_group::{Point, Scalar};

/// A coordinator that has sent its broadcast, and waits for the participants' signatures.
#[derive(Clone, Debug)]
pub struct Coordinator(Transcript);

impl Coordinator {
    /// Takes each participant's first message, in their order, and gives the broadcast for all of them.
    pub fn new(parameters: &Parameters, messages: &[impl AsRef<[u8]>]) -> Result<(Self, Vec<u8>), Error> {
        let all = Contribution::read_all(parameters, messages)?;
        let coefficient = |j: usize| all.iter().filter_map(|one| one.commitment[j]).sum::<Point>();
        let sums: Vec<_> = (1..parameters.threshold()).map(coefficient).collect();
        let share = |to: usize| all.iter().fold(Scalar::ZERO, |sum, one| sum + one.encrypted_shares[to]);
        let broadcast = Broadcast {
            constants: all.iter().map(|one| one.commitment[0]).collect(),
            sums: Point::to_affine_batch_vartime(&sums),
            proofs: all.iter().map(|one| one.proof).collect(),
            nonces: all.iter().map(|one| one.nonce).collect(),
            encrypted_shares: (0..all.len()).map(share).collect(),
        };
        let bytes = broadcast.to_bytes();
        Ok((Coordinator(Transcript::new(parameters.clone(), broadcast)), bytes))
    }

    /// Takes each participant's signature, in their order, and gives the certificate for all of them.
    pub fn finalize(self, signatures: &[[u8; 64]]) -> Result<(RecoveryData, Vec<u8>), Error> {
        let parameters = &self.0.parameters;
        parameters.check_count(signatures.len())?;
        if let Some(participant) =
            Statement::agreement(&self.0.to_bytes()).first_invalid(parameters, signatures)
        {
            return Err(Error::FaultyParticipant(participant, Fault::Signature));
        }
        let group = self.0.group()?;
        Ok((RecoveryData::certified(self.0, group, signatures), signatures.as_flattened().to_vec()))
    }
}
