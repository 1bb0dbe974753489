//! The operations in batches. Each hashes the outputs of its first `n` cases.

extern crate alloc;

use super::inputs::{claim, digest, encoding};
use super::single::{ecdsa_case, parsed, schnorr_case, secret_key};
use crate::keys::{PublicKey, SecretKey};
use crate::{ecdsa, hash::Sha256, schnorr};
use alloc::vec::Vec;

fn cases<T>(n: usize, case: fn(usize) -> Option<T>) -> Option<Vec<T>> {
    (0..n).map(case).collect()
}

pub fn public_key(n: usize, out: &mut Sha256) -> Option<()> {
    SecretKey::public_key_batch(&cases(n, secret_key)?)
        .iter()
        .for_each(|key| out.update(&key.to_uncompressed()));
    Some(())
}

pub fn parse(n: usize, out: &mut Sha256) -> Option<()> {
    let keys = PublicKey::from_bytes_batch(&Vec::from_iter((0..n).map(encoding)));
    keys.into_iter().for_each(|key| out.update(&parsed(key)));
    Some(())
}

pub fn ecdsa(n: usize, out: &mut Sha256) -> Option<()> {
    let item = |(i, (key, signature, id))| ((key, claim(i), signature), (claim(i), signature, id));
    let (checks, recoveries): (Vec<_>, Vec<_>) =
        cases(n, ecdsa_case)?.into_iter().enumerate().map(item).unzip();
    let outputs = ecdsa::verify_batch(&checks).into_iter().zip(ecdsa::recover_batch(&recoveries));
    for ((verdict, signer), (_, _, signature)) in outputs.zip(checks) {
        out.update(&signature.to_bytes());
        out.update(&[verdict.is_ok().into()]);
        out.update(&signer.ok()?.to_bytes());
    }
    Some(())
}

pub fn schnorr(n: usize, out: &mut Sha256) -> Option<()> {
    let items = cases(n, |i| schnorr_case(i).map(|(key, signature)| (key, claim(i), signature)))?;
    for (verdict, (_, _, signature)) in schnorr::verify_batch(&items).into_iter().zip(items) {
        out.update(&signature.to_bytes());
        out.update(&[verdict.is_ok().into()]);
    }
    Some(())
}

/// The verdict on a valid batch, and on the same with its first message changed.
pub fn schnorr_all(n: usize, out: &mut Sha256) -> Option<()> {
    let mut items = cases(n, |i| schnorr_case(i).map(|(key, signature)| (key, digest(i), signature)))?;
    out.update(&[schnorr::verify_all(&items).is_ok().into()]);
    items[0].1 = digest(n);
    out.update(&[schnorr::verify_all(&items).is_ok().into()]);
    Some(())
}

#[cfg(feature = "bip352")]
pub fn scan(n: usize, out: &mut Sha256) -> Option<()> {
    let scanner = crate::bip352::Scanner::new(secret_key(n)?, secret_key(n + 1)?.public_key());
    let outputs = scanner.first_outputs(&SecretKey::public_key_batch(&cases(n, secret_key)?));
    outputs.into_iter().try_for_each(|output| output.ok().map(|x| out.update(&x)))
}
