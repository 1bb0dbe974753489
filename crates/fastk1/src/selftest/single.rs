//! The operations one at a time, with no heap. Each hashes the outputs of its first `n` cases.

use super::inputs::{claim, digest, encoding, entropy, secret};
use crate::keys::{KeyError, PublicKey, SecretKey};
use crate::{ecdsa, hash::Sha256, schnorr};

pub fn secret_key(i: usize) -> Option<SecretKey> {
    SecretKey::from_bytes(&secret(i)).ok()
}

pub fn ecdsa_case(i: usize) -> Option<(ecdsa::VerifyingKey, ecdsa::Signature, ecdsa::RecoveryId)> {
    let key = ecdsa::SigningKey::from_bytes(&secret(i)).ok()?;
    let (signature, id) = key.sign_recoverable(&digest(i));
    Some((key.verifying_key(), signature, id))
}

pub fn schnorr_case(i: usize) -> Option<(schnorr::VerifyingKey, schnorr::Signature)> {
    let key = schnorr::SigningKey::from_bytes(&secret(i)).ok()?;
    Some((key.verifying_key(), key.sign(&digest(i), &entropy(i))))
}

pub fn parsed(key: Result<PublicKey, KeyError>) -> [u8; 65] {
    key.map_or([0; 65], |key| key.to_uncompressed())
}

pub fn public_key(n: usize, out: &mut Sha256) -> Option<()> {
    (0..n).try_for_each(|i| secret_key(i).map(|key| out.update(&key.public_key().to_uncompressed())))
}

pub fn parse(n: usize, out: &mut Sha256) -> Option<()> {
    (0..n).for_each(|i| out.update(&parsed(PublicKey::from_bytes(&encoding(i)))));
    Some(())
}

pub fn ecdh(n: usize, out: &mut Sha256) -> Option<()> {
    for i in 0..n {
        out.update(secret_key(i)?.ecdh_sha256(&secret_key(i + 1)?.public_key()).as_bytes());
    }
    Some(())
}

pub fn ecdsa(n: usize, out: &mut Sha256) -> Option<()> {
    for i in 0..n {
        let (key, signature, id) = ecdsa_case(i)?;
        out.update(&signature.to_bytes());
        out.update(&[key.verify(&claim(i), &signature).is_ok().into()]);
        out.update(&ecdsa::VerifyingKey::recover(&claim(i), &signature, id).ok()?.to_bytes());
    }
    Some(())
}

pub fn schnorr(n: usize, out: &mut Sha256) -> Option<()> {
    for i in 0..n {
        let (key, signature) = schnorr_case(i)?;
        out.update(&signature.to_bytes());
        out.update(&[key.verify(&claim(i), &signature).is_ok().into()]);
    }
    Some(())
}
