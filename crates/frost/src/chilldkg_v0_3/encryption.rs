//! A share is encrypted by adding a pad, so the coordinator can add ciphertexts. The pad comes from ECDH between the
//! sender's nonce and the recipient's host key, or, for a participant's share to itself, from its host key alone.

use super::{Error, Fault, Parameters, number};
use crate::{Keypair, PublicKey, SecretBytes};
use alloc::vec::Vec;
use fastk1_group::Scalar;
use fastk1_hash::Sha256;
use zeroize::Zeroizing;

/// The pads of one session.
pub struct Pads<'a> {
    parameters: &'a Parameters,
    context: Vec<u8>,
}

impl<'a> Pads<'a> {
    pub fn new(parameters: &'a Parameters) -> Self {
        Pads { parameters, context: parameters.context() }
    }

    fn finish(&self, hash: Sha256, recipient: usize) -> Scalar {
        Scalar::from_bytes_reduced(&hash.chain(&number(recipient)).chain(&self.context).finalize())
    }

    fn own(&self, host: &Keypair, nonce: &[u8; 33], recipient: usize) -> Scalar {
        let hash =
            Sha256::tagged(b"BIP DKG/encaps_multi self_pad").chain(host.secret_key().to_bytes().as_bytes());
        self.finish(hash.chain(nonce), recipient)
    }

    fn shared(&self, secret: &SecretBytes<32>, nonce: &[u8; 33], recipient: usize) -> Scalar {
        let hash = Sha256::tagged(b"BIP DKG/encpedpop ecdh").chain(secret.as_bytes()).chain(nonce);
        self.finish(hash.chain(&self.parameters.host_keys()[recipient].to_bytes()), recipient)
    }

    /// The pad for what the owner of `host` sends to `recipient`.
    pub fn sending(&self, host: &Keypair, nonce: &Keypair, recipient: usize) -> Zeroizing<Scalar> {
        let (key, public) = (&self.parameters.host_keys()[recipient], nonce.public_key().to_bytes());
        Zeroizing::new(if *key == host.public_key() {
            self.own(host, &public, recipient)
        } else {
            self.shared(&nonce.secret_key().ecdh_sha256(key), &public, recipient)
        })
    }

    /// The pad of each sender, by its nonce, for the participant that owns `host`.
    pub fn receiving(
        &self,
        host: &Keypair,
        recipient: usize,
        nonces: &[[u8; 33]],
    ) -> Result<Zeroizing<Vec<Scalar>>, Error> {
        let mut pads = Zeroizing::new(Vec::with_capacity(nonces.len()));
        for (sender, (nonce, point)) in nonces.iter().zip(PublicKey::from_bytes_batch(nonces)).enumerate() {
            pads.push(match point {
                _ if sender == recipient => self.own(host, nonce, recipient),
                Ok(point) => self.shared(&host.secret_key().ecdh_sha256(&point), nonce, recipient),
                Err(_) => return Err(Error::FaultyParticipantOrCoordinator(sender, Fault::Nonce)),
            });
        }
        Ok(pads)
    }
}

/// The sum of ciphertexts without their pads.
pub fn decrypt(sum: &Scalar, pads: &[Scalar]) -> Zeroizing<Scalar> {
    Zeroizing::new(pads.iter().fold(*sum, |rest, &pad| rest - pad))
}
