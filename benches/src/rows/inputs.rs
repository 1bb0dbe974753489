//! Seeded inputs with distinct keys, parsed once by each library, and the peer's side of the rows that share one.

use anyhow::{Context, Result};
use fastk1::group::{AffinePoint, Scalar};
use fastk1::keys::{PublicKey, SecretKey};
use fastk1::{ecdsa, schnorr};
use fastk1_benches::Side;
use fastk1_testkit::{Rng, libsecp};

/// Inputs in a row: one batch of the largest size.
pub const COUNT: usize = 4096;

/// A secret key, a digest, and 32 more random bytes.
#[derive(Clone, Copy)]
pub struct Sample {
    pub secret: [u8; 32],
    pub digest: [u8; 32],
    pub entropy: [u8; 32],
}

/// Our inputs, and the peer's side on the same ones.
pub type Prepared<Ours, Result> = (Vec<Ours>, Side<Vec<Result>>);

pub fn samples() -> Vec<Sample> {
    let mut rng = Rng::new(0xbe9c);
    (0..COUNT).map(|_| Sample { secret: rng.secret(), digest: rng.bytes(), entropy: rng.secret() }).collect()
}

/// Our inputs and the peer's, made from each sample.
pub fn paired<A, B>(make: impl Fn(&Sample) -> Option<(A, B)>) -> Result<(Vec<A>, Vec<B>)> {
    samples().iter().map(make).collect::<Option<_>>().context("a library refuses a valid input")
}

pub fn secret_keys() -> Result<Prepared<SecretKey, Option<libsecp::PublicKey>>> {
    let (ours, peer) = paired(|s| Some((SecretKey::from_bytes(&s.secret).ok()?, s.secret)))?;
    Ok((ours, Side::each(peer, libsecp::PublicKey::create)))
}

type EcdsaSigning = (ecdsa::SigningKey, [u8; 32]);
type SchnorrSigning = (schnorr::SigningKey, Sample);

pub fn ecdsa_signings() -> Result<Prepared<EcdsaSigning, Option<libsecp::Signature>>> {
    let (ours, peer) = paired(|s| Some(((ecdsa::SigningKey::from_bytes(&s.secret).ok()?, s.digest), *s)))?;
    Ok((ours, Side::each(peer, |s| libsecp::Signature::sign(&s.secret, &s.digest, None))))
}

pub fn schnorr_signings() -> Result<Prepared<SchnorrSigning, [u8; 64]>> {
    let (ours, peer) = paired(|s| {
        Some((
            (schnorr::SigningKey::from_bytes(&s.secret).ok()?, *s),
            (libsecp::Keypair::create(&s.secret)?, *s),
        ))
    })?;
    Ok((ours, Side::each(peer, |(key, s)| key.sign(&s.digest, &s.entropy))))
}

/// A secret key and another's public key.
pub fn agreements() -> Result<Vec<(SecretKey, PublicKey)>> {
    let other = |s: &Sample| Some(SecretKey::from_bytes(&s.entropy).ok()?.public_key());
    Ok(paired(|s| Some(((SecretKey::from_bytes(&s.secret).ok()?, other(s)?), ())))?.0)
}

/// Random scalars and points.
pub fn terms() -> Result<Vec<(Scalar, AffinePoint)>> {
    Ok(agreements()?.iter().map(|(secret, other)| (*secret.as_scalar(), *other.as_point())).collect())
}

/// The peer's form of each of our inputs.
pub fn converted<A, B>(ours: &[A], convert: impl Fn(&A) -> Option<B>) -> Result<Vec<B>> {
    ours.iter().map(convert).collect::<Option<_>>().context("the peer refuses a valid input")
}

pub type Check<Key, Signature> = (Key, [u8; 32], Signature);

pub fn ecdsa_checks() -> Result<Prepared<Check<ecdsa::VerifyingKey, ecdsa::Signature>, bool>> {
    let (ours, peer) = paired(|s| {
        let key = libsecp::PublicKey::create(&s.secret)?;
        let signature = libsecp::Signature::sign(&s.secret, &s.digest, None)?;
        let our_key = ecdsa::VerifyingKey::from_bytes(&key.serialize_uncompressed()).ok()?;
        let our_signature = ecdsa::Signature::from_bytes(&signature.serialize_compact()).ok()?;
        Some(((our_key, s.digest, our_signature), (key, s.digest, signature)))
    })?;
    Ok((ours, Side::each(peer, |(key, digest, signature)| signature.verify(digest, key))))
}

pub fn schnorr_checks() -> Result<Prepared<Check<schnorr::VerifyingKey, schnorr::Signature>, bool>> {
    let (ours, peer) = paired(|s| {
        let keypair = libsecp::Keypair::create(&s.secret)?;
        let (key, signature) = (keypair.public_key().x_only().0, keypair.sign(&s.digest, &s.entropy));
        let our_key = schnorr::VerifyingKey::from_bytes(&key.serialize()).ok()?;
        let our_signature = schnorr::Signature::from_bytes(&signature).ok()?;
        Some(((our_key, s.digest, our_signature), (key, s.digest, signature)))
    })?;
    Ok((ours, Side::each(peer, |(key, message, signature)| key.verify(message, signature))))
}

type Recovery = ([u8; 32], ecdsa::Signature, ecdsa::RecoveryId);

pub fn recoveries() -> Result<Prepared<Recovery, Option<libsecp::PublicKey>>> {
    let (ours, peer) = paired(|s| {
        let signature = libsecp::RecoverableSignature::sign(&s.secret, &s.digest, None)?;
        let (bytes, id) = signature.serialize();
        let ours = (s.digest, ecdsa::Signature::from_bytes(&bytes).ok()?, ecdsa::RecoveryId::new(id).ok()?);
        Some((ours, (s.digest, signature)))
    })?;
    Ok((ours, Side::each(peer, |(digest, signature)| signature.recover(digest))))
}

pub fn same_key(ours: &PublicKey, peer: &Option<libsecp::PublicKey>) -> bool {
    peer.is_some_and(|peer| peer.serialize() == ours.to_bytes())
}

pub fn same_ecdsa(ours: &ecdsa::Signature, peer: &Option<libsecp::Signature>) -> bool {
    peer.is_some_and(|peer| peer.serialize_compact() == ours.to_bytes())
}

pub fn same_recovery(
    ours: &Result<ecdsa::VerifyingKey, ecdsa::Error>,
    peer: &Option<libsecp::PublicKey>,
) -> bool {
    ours.is_ok_and(|ours| same_key(&ours.public_key(), peer))
}

/// Every benchmark signature is valid, so a rejection by both would be a fault too.
pub fn both_accept<E>(ours: &Result<(), E>, peer: &bool) -> bool {
    ours.is_ok() && *peer
}

/// Compares two lists item by item.
pub fn each<A, B>(agree: impl Fn(&A, &B) -> bool) -> impl Fn(&Vec<A>, &Vec<B>) -> bool {
    move |ours, peer| ours.len() == peer.len() && ours.iter().zip(peer).all(|(ours, peer)| agree(ours, peer))
}
