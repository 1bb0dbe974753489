//! Every secp256k1 ECDSA set of Project Wycheproof.

use fastk1_ecdsa::{Signature, VerifyingKey, verify_batch};
use fastk1_testkit::{batches::assert_each, for_each_backend, vectors};
use sha3::digest::{Digest, ExtendableOutput};
use wycheproof::HashFunction;
use wycheproof::ecdsa::{TestName, TestName::*, TestSet};

/// The first 256 bits of the message's hash.
fn digest(hash: HashFunction, message: &[u8]) -> [u8; 32] {
    let mut out = [0; 32];
    match hash {
        HashFunction::Sha2_256 => out.copy_from_slice(&sha2::Sha256::digest(message)),
        HashFunction::Sha2_512 => out.copy_from_slice(&sha2::Sha512::digest(message)[..32]),
        HashFunction::Sha3_256 => out.copy_from_slice(&sha3::Sha3_256::digest(message)),
        HashFunction::Sha3_512 => out.copy_from_slice(&sha3::Sha3_512::digest(message)[..32]),
        HashFunction::Shake128 => sha3::Shake128::digest_xof(message, &mut out),
        HashFunction::Shake256 => sha3::Shake256::digest_xof(message, &mut out),
        other => panic!("no secp256k1 set uses {other:?}"),
    }
    out
}

/// Runs sets, each given with its numbers of cases and of valid cases.
fn check(sets: &[(TestName, usize, usize)], parse: fn(&[u8]) -> Option<Signature>) {
    for &(name, total, valid) in sets {
        let (mut items, mut expected, mut count) = (Vec::new(), Vec::new(), 0);
        for group in TestSet::load(name).unwrap().test_groups {
            let key = VerifyingKey::from_bytes(&group.key.key).unwrap();
            for test in &group.tests {
                count += 1;
                if let Some(signature) = parse(&test.sig) {
                    items.push((key, digest(group.hash, &test.msg), signature));
                    expected.push((name, test.tc_id, !test.result.must_fail()));
                }
            }
        }
        // The second number also shows that every valid case was parsed.
        assert_eq!((count, expected.iter().filter(|case| case.2).count()), (total, valid), "{name:?}");
        for_each_backend(|_| {
            let singles =
                items.iter().map(|(key, digest, signature)| key.verify(digest, signature)).collect();
            for verdicts in [singles, verify_batch(&items)] {
                assert_each(
                    verdicts.iter().zip(&expected).map(|(found, case)| (name, case.1, found.is_ok())),
                    &expected,
                );
            }
        });
        vectors::report_wycheproof(env!("CARGO_PKG_NAME"), count, valid);
    }
}

#[test]
fn the_der_sets_pass_once_s_is_normalised() {
    let sets = [
        (EcdsaSecp256k1Sha256, 476, 168),
        (EcdsaSecp256k1Sha512, 546, 237),
        (EcdsaSecp256k1Sha3_256, 474, 172),
        (EcdsaSecp256k1Sha3_512, 540, 237),
        (EcdsaSecp256k1Shake128, 472, 170),
        (EcdsaSecp256k1Shake256, 542, 239),
    ];
    check(&sets, |der| Some(Signature::from_der(der).ok()?.normalize_s()));
}

#[test]
fn the_p1363_sets_pass_once_s_is_normalised() {
    let sets = [
        (EcdsaSecp256k1Sha256P1363, 252, 167),
        (EcdsaSecp256k1Sha512P1363, 322, 236),
        (EcdsaSecp256k1Shake128P1363, 248, 169),
        (EcdsaSecp256k1Shake256P1363, 318, 238),
    ];
    check(&sets, |bytes| Some(Signature::from_bytes(bytes.try_into().ok()?).ok()?.normalize_s()));
}

#[test]
fn the_bitcoin_set_passes_under_the_strict_rule() {
    check(&[(EcdsaSecp256k1Sha256Bitcoin, 463, 162)], |der| Signature::from_der(der).ok());
}
