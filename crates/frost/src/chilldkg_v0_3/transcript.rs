//! The public record of a session. Each participant signs it, so a certificate of n signatures shows that all saw
//! the same one.

use super::messages::{Broadcast, Points, point_bytes, scalar_bytes};
use super::{Error, Parameters, number};
use crate::{Group, Keypair, PublicKey, SecretKey, Share};
use alloc::vec::Vec;
use fastk1_group::{Point, Scalar};
use fastk1_multiparty::backend::taproot_tweak;
use fastk1_schnorr::{Signature, SigningKey, VerifyingKey};
use zeroize::Zeroizing;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    pub parameters: Parameters,
    /// The commitment to the sum of the participants' polynomials.
    pub commitment: Points,
    pub nonces: Vec<[u8; 33]>,
    pub encrypted_shares: Vec<Scalar>,
}

impl Transcript {
    pub fn new(parameters: Parameters, broadcast: Broadcast) -> Self {
        let constant = broadcast.constants.into_iter().flatten().sum::<Point>().to_affine_vartime();
        let commitment = [constant].into_iter().chain(broadcast.sums).collect();
        Transcript {
            parameters,
            commitment,
            nonces: broadcast.nonces,
            encrypted_shares: broadcast.encrypted_shares,
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (context, shares) = (self.parameters.context(), scalar_bytes(&self.encrypted_shares));
        let (threshold, host_keys) = context.split_at(4);
        [threshold, &point_bytes(&self.commitment), host_keys, self.nonces.as_flattened(), &shares].concat()
    }

    /// The sum of the constants, and the Taproot tweak that rules out a script hidden in it.
    fn untweaked_key(&self) -> Result<(PublicKey, [u8; 32]), crate::Error> {
        let key = PublicKey::from(self.commitment[0].ok_or(crate::Error::InconsistentGroup)?);
        Ok((key, taproot_tweak(&key, None)))
    }

    /// The group. The draft adds the tweak to the key as it is, not to its form with an even y.
    pub fn group(&self) -> Result<Group, Error> {
        let (key, tweak) = self.untweaked_key().map_err(Error::Group)?;
        let key = key.add_tweak(&tweak).map_err(|error| Error::Group(crate::Error::Tweak(error)))?;
        let mut commitment = self.commitment.clone();
        commitment[0] = Some(*key.as_point());
        Group::evaluated(key, &commitment, self.parameters.participants()).map_err(Error::Group)
    }

    /// A participant's share of [`group`](Self::group), from its decrypted share of the untweaked key.
    pub fn share(
        &self,
        group: &Group,
        participant: usize,
        decrypted: &Scalar,
    ) -> Result<Share, crate::Error> {
        let tweaked = Zeroizing::new(*decrypted + Scalar::from_bytes_reduced(&self.untweaked_key()?.1));
        let secret = SecretKey::from_scalar(&tweaked).map_err(|_| crate::Error::InvalidShare(participant))?;
        Share::new(group, participant, &secret)
    }
}

/// What a host key signs: a purpose, padded to 33 bytes, the signer's number, and the data.
pub struct Statement(Vec<u8>);

impl Statement {
    /// "This is the transcript that I saw."
    pub fn agreement(transcript: &[u8]) -> Self {
        Self::new(b"BIP DKG/certeq message", transcript)
    }

    /// "I have this recovery data."
    pub fn acknowledgement(recovery_data: &[u8]) -> Self {
        Self::new(b"BIP DKG/recovery acknowledgment", recovery_data)
    }

    fn new(purpose: &[u8], data: &[u8]) -> Self {
        Statement([purpose, &[0; 37][purpose.len()..], data].concat())
    }

    fn by(&mut self, participant: usize) -> &[u8] {
        self.0[33..37].copy_from_slice(&number(participant));
        &self.0
    }

    pub fn sign(mut self, host: &Keypair, participant: usize, entropy: &[u8; 32]) -> [u8; 64] {
        SigningKey::from(host).sign(self.by(participant), entropy).to_bytes()
    }

    /// The first participant whose signature is absent or invalid.
    pub fn first_invalid(mut self, parameters: &Parameters, signatures: &[[u8; 64]]) -> Option<usize> {
        parameters.host_keys().iter().enumerate().position(|(participant, key)| {
            let key = VerifyingKey::from(*key);
            let signature = signatures.get(participant).and_then(|bytes| Signature::from_bytes(bytes).ok());
            signature.is_none_or(|signature| key.verify(self.by(participant), &signature).is_err())
        })
    }
}
