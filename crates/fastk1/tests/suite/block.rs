//! The single-key signatures of mainnet block 866342, from bytes through the batch calls.

use fastk1::keys::{PublicKey, XOnlyPublicKey};
use fastk1::{ecdsa, schnorr};
use fastk1_testkit::block::{self, SignatureCheck};
use fastk1_testkit::{batches::assert_each, for_each_backend};

/// Each check's verdict, and whether the Schnorr signatures pass all at once.
fn verdicts(checks: &[SignatureCheck]) -> (Vec<bool>, bool) {
    let (taproot, others): (Vec<_>, Vec<_>) = checks.iter().partition(|check| check.is_schnorr());

    let keys = PublicKey::from_bytes_batch(&Vec::from_iter(others.iter().map(|check| &check.key)));
    let items = others.iter().zip(keys).map(|(check, key)| {
        let signature = ecdsa::Signature::from_der_lax(&check.signature).unwrap().normalize_s();
        (key.unwrap().into(), check.sighash, signature)
    });
    let mut ecdsa_verdicts = ecdsa::verify_batch(&Vec::from_iter(items)).into_iter();

    let keys = Vec::from_iter(taproot.iter().map(|check| check.key[..].try_into().unwrap()));
    let items = taproot.iter().zip(XOnlyPublicKey::from_bytes_batch(&keys)).map(|(check, key)| {
        let signature = schnorr::Signature::from_bytes(check.signature[..].try_into().unwrap()).unwrap();
        (key.unwrap().into(), check.sighash, signature)
    });
    let items = Vec::from_iter(items);
    let mut schnorr_verdicts = schnorr::verify_batch(&items).into_iter();

    let verdict = |check: &SignatureCheck| match check.is_schnorr() {
        true => schnorr_verdicts.next().unwrap().is_ok(),
        false => ecdsa_verdicts.next().unwrap().is_ok(),
    };
    (checks.iter().map(verdict).collect(), schnorr::verify_all(&items).is_ok())
}

/// Asserts that the verdicts are the peer's, and that exactly the given checks fail.
fn check(checks: &[SignatureCheck], bad: &[usize]) {
    let expected: Vec<_> = checks.iter().map(SignatureCheck::libsecp_verdict).collect();
    assert_each((0..checks.len()).filter(|&i| !expected[i]), bad);
    for_each_backend(|_| {
        let (each, all_schnorr) = verdicts(checks);
        assert_each(each, &expected);
        assert_eq!(all_schnorr, !bad.iter().any(|&i| checks[i].is_schnorr()));
    });
}

#[test]
fn every_signature_verifies() {
    let Some(block) = block::load() else { return };
    assert_eq!(block.signatures.len(), 7725);
    check(&block.signatures, &[]);
}

#[test]
fn one_corrupted_signature_of_each_scheme_is_named_and_no_other() {
    let Some(block) = block::load() else { return };
    let mut checks = block.signatures;
    let mut bad =
        [false, true].map(|schnorr| (1000..).find(|&i: &usize| checks[i].is_schnorr() == schnorr).unwrap());
    bad.sort();
    for i in bad {
        *checks[i].signature.last_mut().unwrap() ^= 1;
    }
    check(&checks, &bad);
}
