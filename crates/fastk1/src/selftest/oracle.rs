//! Derives the known answers from libsecp256k1.

extern crate std;

use super::inputs::{claim, digest, encoding, entropy, secret};
use super::{Level, answers::TESTS, fingerprint};
use crate::hash::Sha256;
use fastk1_testkit::libsecp::{Keypair, PublicKey, RecoverableSignature, Signature, silent_payments};
use std::{format, string::String, vec, vec::Vec};

fn key(i: usize) -> PublicKey {
    PublicKey::create(&secret(i)).unwrap()
}

fn schnorr(i: usize, message: &[u8; 32]) -> ([u8; 64], bool) {
    let pair = Keypair::create(&secret(i)).unwrap();
    let signature = pair.sign(&digest(i), &entropy(i));
    (signature, pair.public_key().x_only().0.verify(message, &signature))
}

/// The output of case `i` of `n`. A batch's outputs are those of the single calls.
fn output(operation: &str, i: usize, n: usize) -> Vec<u8> {
    match operation.trim_start_matches("batch ") {
        "key derivation" => key(i).serialize_uncompressed().into(),
        "key parsing" => {
            PublicKey::parse(&encoding(i)).map_or([0; 65], |key| key.serialize_uncompressed()).into()
        }
        "ECDH" => key(i + 1).ecdh(&secret(i)).unwrap().into(),
        "ECDSA" => {
            let signature = RecoverableSignature::sign(&secret(i), &digest(i), None).unwrap();
            let compact = signature.serialize().0;
            let is_valid = Signature::parse_compact(&compact).unwrap().verify(&claim(i), &key(i));
            [&compact[..], &[is_valid.into()], &signature.recover(&claim(i)).unwrap().serialize()].concat()
        }
        "Schnorr" => {
            let (signature, is_valid) = schnorr(i, &claim(i));
            [&signature[..], &[is_valid.into()]].concat()
        }
        "Schnorr's one verdict for a batch" if i == 0 => {
            let others = (1..n).all(|i| schnorr(i, &digest(i)).1);
            [digest(0), digest(n)].map(|first| (others && schnorr(0, &first).1).into()).into()
        }
        "Schnorr's one verdict for a batch" => vec![],
        "the silent-payment scan" => {
            silent_payments::output(&secret(n), &key(n + 1), &key(i), 0).unwrap().serialize()[1..].into()
        }
        other => panic!("the oracle does not know {other}"),
    }
}

#[test]
fn the_known_answers_are_those_of_libsecp256k1() {
    let mut corrections = String::new();
    for test in TESTS {
        let answers = [Level::Smoke, Level::Ci, Level::Stress].map(|level| {
            let n = test.cases(level);
            fingerprint((0..n).fold(Sha256::new(), |hash, i| hash.chain(&output(test.operation, i, n))))
        });
        if answers != test.answers {
            let [smoke, ci, stress] = answers;
            corrections += &format!("\n{}: [{smoke:#018x}, {ci:#018x}, {stress:#018x}]", test.operation);
        }
    }
    assert!(corrections.is_empty(), "libsecp256k1 gives{corrections}");
}
