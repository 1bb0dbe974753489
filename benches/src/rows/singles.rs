//! One call for each input.

use super::inputs::{self, both_accept, paired, same_key, same_recovery};
use anyhow::Result;
use fastk1::keys::{PublicKey, SecretKey};
use fastk1::{Backend, ecdsa, schnorr};
use fastk1_benches::{Side, Work};
use fastk1_testkit::libsecp;

fn work<A: 'static, B: 'static>(
    ours: Side<Vec<A>>,
    peer: Side<Vec<B>>,
    agree: fn(&A, &B) -> bool,
) -> Result<Option<Work>> {
    Ok(Some(Work::singles(Backend::single(), ours, peer, agree)))
}

pub fn pubkey() -> Result<Option<Work>> {
    let (ours, peer) = inputs::secret_keys()?;
    work(Side::each(ours, SecretKey::public_key), peer, same_key)
}

pub fn ecdsa_sign() -> Result<Option<Work>> {
    let (ours, peer) = paired(|s| Some(((ecdsa::SigningKey::from_bytes(&s.secret).ok()?, s.digest), *s)))?;
    work(
        Side::each(ours, |(key, digest)| key.sign(digest)),
        Side::each(peer, |s| libsecp::Signature::sign(&s.secret, &s.digest, None)),
        |ours, peer| peer.is_some_and(|peer| peer.serialize_compact() == ours.to_bytes()),
    )
}

pub fn schnorr_sign() -> Result<Option<Work>> {
    let (ours, peer) = paired(|s| {
        Some((
            (schnorr::SigningKey::from_bytes(&s.secret).ok()?, *s),
            (libsecp::Keypair::create(&s.secret)?, *s),
        ))
    })?;
    work(
        Side::each(ours, |(key, s)| key.sign(&s.digest, &s.entropy).to_bytes()),
        Side::each(peer, |(key, s)| key.sign(&s.digest, &s.entropy)),
        PartialEq::eq,
    )
}

pub fn ecdsa_verify() -> Result<Option<Work>> {
    let (ours, peer) = inputs::ecdsa_checks()?;
    work(Side::each(ours, |(key, digest, signature)| key.verify(digest, signature)), peer, both_accept)
}

pub fn schnorr_verify() -> Result<Option<Work>> {
    let (ours, peer) = inputs::schnorr_checks()?;
    work(Side::each(ours, |(key, message, signature)| key.verify(message, signature)), peer, both_accept)
}

pub fn ecdsa_recover() -> Result<Option<Work>> {
    let (ours, peer) = inputs::recoveries()?;
    let ours =
        Side::each(ours, |(digest, signature, id)| ecdsa::VerifyingKey::recover(digest, signature, *id));
    work(ours, peer, same_recovery)
}

pub fn ecdh() -> Result<Option<Work>> {
    let (ours, peer) = paired(|s| {
        let other = libsecp::PublicKey::create(&s.entropy)?;
        let our_other = PublicKey::from_bytes(&other.serialize_uncompressed()).ok()?;
        Some(((SecretKey::from_bytes(&s.secret).ok()?, our_other), (s.secret, other)))
    })?;
    work(
        Side::each(ours, |(secret, other)| secret.ecdh_sha256(other)),
        Side::each(peer, |(secret, other)| other.ecdh(secret)),
        |ours, peer| peer.as_ref() == Some(ours.as_bytes()),
    )
}
