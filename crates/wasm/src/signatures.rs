//! ECDSA and Schnorr. To verification, a key or a signature that does not parse is just invalid.

use crate::failure::{Failure, Result};
use crate::message::{Reply, Request};
use alloc::vec::Vec;
use fastk1_ecdsa::{self as ecdsa, RecoveryId, SignOptions};
use fastk1_group::backend::where_parsed;
use fastk1_keys::{PublicKey, XOnlyPublicKey};
use fastk1_schnorr as schnorr;

/// Items in memory at once: enough for the largest of Schnorr's sums.
const CHUNK: usize = 8192;

pub fn ecdsa_sign(request: &mut Request, reply: &mut Reply) -> Result {
    let (digest, key) = (request.array()?, ecdsa::SigningKey::from(request.secret_key()?));
    let mut options = SignOptions::new();
    if let Some(entropy) = request.optional()? {
        options = options.entropy(entropy);
    }
    if request.flag()? {
        options = options.low_r();
    }
    let (signature, id) = key.sign_with(digest, &options);
    reply.bytes(&signature.to_bytes());
    reply.number(id.to_u8().into());
    Ok(())
}

fn ecdsa_signature(bytes: &[u8; 64], allow_high_s: bool) -> Option<ecdsa::Signature> {
    let signature = ecdsa::Signature::from_bytes(bytes).ok()?;
    Some(if allow_high_s { signature.normalize_s() } else { signature })
}

pub fn ecdsa_verify(request: &mut Request, reply: &mut Reply) -> Result {
    let allow_high_s = request.flag()?;
    let (signature, digest) = (ecdsa_signature(request.array()?, allow_high_s), request.array()?);
    let key = ecdsa::VerifyingKey::from_bytes(request.bytes()?).ok();
    reply.verdict(key.zip(signature).is_some_and(|(key, signature)| key.verify(digest, &signature).is_ok()));
    Ok(())
}

pub fn ecdsa_verify_batch(request: &mut Request, reply: &mut Reply) -> Result {
    let allow_high_s = request.flag()?;
    while !request.is_empty() {
        let items = request.list(CHUNK, |item| Ok((item.array()?, item.array()?, item.bytes()?)))?;
        let keys = PublicKey::from_bytes_batch(&Vec::from_iter(items.iter().map(|item| item.2)));
        let parsed = items.iter().zip(keys).map(|(&(signature, digest, _), key)| {
            Some((key.ok()?.into(), *digest, ecdsa_signature(signature, allow_high_s)?))
        });
        reply.bytes(&verdicts(parsed.collect(), ecdsa::verify_batch));
    }
    Ok(())
}

pub fn ecdsa_recover(request: &mut Request, reply: &mut Reply) -> Result {
    let (signature, digest) = (ecdsa::Signature::from_bytes(request.array()?)?, request.array()?);
    let id = RecoveryId::new(request.number()?.try_into().map_err(|_| Failure::malformed())?)?;
    reply.public_key(&ecdsa::VerifyingKey::recover(digest, &signature, id)?.public_key(), request.flag()?);
    Ok(())
}

pub fn ecdsa_normalize(request: &mut Request, reply: &mut Reply) -> Result {
    reply.bytes(&ecdsa::Signature::from_bytes(request.array()?)?.normalize_s().to_bytes());
    Ok(())
}

pub fn ecdsa_to_der(request: &mut Request, reply: &mut Reply) -> Result {
    reply.bytes(&ecdsa::Signature::from_bytes(request.array()?)?.to_der());
    Ok(())
}

pub fn ecdsa_from_der(request: &mut Request, reply: &mut Reply) -> Result {
    reply.bytes(&ecdsa::Signature::from_der(request.bytes()?)?.to_bytes());
    Ok(())
}

pub fn schnorr_sign(request: &mut Request, reply: &mut Reply) -> Result {
    let (message, key) = (request.bytes()?, schnorr::SigningKey::from(request.secret_key()?));
    reply.bytes(&key.sign(message, request.array()?).to_bytes());
    Ok(())
}

pub fn schnorr_verify(request: &mut Request, reply: &mut Reply) -> Result {
    let (signature, message) = (schnorr::Signature::from_bytes(request.array()?).ok(), request.bytes()?);
    let key = schnorr::VerifyingKey::from_bytes(request.array()?).ok();
    reply.verdict(key.zip(signature).is_some_and(|(key, signature)| key.verify(message, &signature).is_ok()));
    Ok(())
}

pub fn schnorr_verify_batch(request: &mut Request, reply: &mut Reply) -> Result {
    while !request.is_empty() {
        let items = request.list(CHUNK, |item| Ok((item.array()?, item.bytes()?, item.array()?)))?;
        let keys = XOnlyPublicKey::from_bytes_batch(&Vec::from_iter(items.iter().map(|item| *item.2)));
        let parsed = items.iter().zip(keys).map(|(&(signature, message, _), key)| {
            Some((key.ok()?.into(), message, schnorr::Signature::from_bytes(signature).ok()?))
        });
        reply.bytes(&verdicts(parsed.collect(), schnorr::verify_batch));
    }
    Ok(())
}

/// 1 for each item that parsed and is valid, and 0 for the others.
fn verdicts<T, E>(items: Vec<Option<T>>, verify: fn(&[T]) -> Vec<core::result::Result<(), E>>) -> Vec<u8> {
    where_parsed(items, verify).iter().map(|verdict| verdict.is_some().into()).collect()
}
