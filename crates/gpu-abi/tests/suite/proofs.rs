//! FROST's partial signatures, and proofs of knowledge and of equal logarithms.

use crate::engines::*;
use fastk1_frost::{Group, PartialSignature, PublicKey, PublicNonce, SecretKey, rfc9591};
use fastk1_gpu_abi::{DleqProof, FrostPartial};
use fastk1_group::{AffinePoint, Scalar};
use fastk1_testkit::json::{array, bytes, list, number};
use fastk1_testkit::{Rng, hex, vectors};
use fastk1_zk::knowledge;

fn times_g(k: Scalar) -> [u8; 33] {
    SecretKey::from_scalar(&k).unwrap().public_key().to_bytes()
}

#[test]
fn rfc_9591s_partial_signatures_are_valid_for_their_signers_only() {
    let Some(file) = vectors::json("rfc9591/frost-secp256k1-sha256.json") else { return };
    let inputs = &file["inputs"];
    let coefficients = [&inputs["group_secret_key"], &inputs["share_polynomial_coefficients"][0]];
    let commitment = coefficients.map(|value| SecretKey::from_bytes(&array(value)).unwrap().public_key());
    let group = Group::from_commitment(&commitment, 3).unwrap();
    let nonces = Vec::from_iter(list(&file["round_one_outputs"]["outputs"]).map(|case| {
        let halves = ["hiding_nonce_commitment", "binding_nonce_commitment"].map(|half| bytes(&case[half]));
        (
            number(&case["identifier"]) - 1,
            PublicNonce::from_bytes(&halves.concat().try_into().unwrap()).unwrap(),
        )
    }));
    let session = rfc9591::Session::new(&group, &nonces, &bytes(&inputs["message"])).unwrap();
    let mut items = Vec::new();
    for case in list(&file["round_two_outputs"]["outputs"]) {
        let partial = PartialSignature::from_bytes(&array(&case["sig_share"])).unwrap();
        items.extend(
            nonces.iter().map(|(signer, _)| FrostPartial::rfc9591(&session, *signer, &partial).unwrap()),
        );
        assert_eq!(FrostPartial::rfc9591(&session, 1, &partial), Err(fastk1_frost::Error::NotASigner(1)));
    }
    assert_eq!(agreed(|engine| engine.verify_frost_partials(&items)), [true, false, false, true]);
}

#[cfg(feature = "experimental")]
#[test]
fn bip_445s_partial_signatures_get_their_verdicts() {
    use fastk1_frost::bip445_v0_8::{AggregateNonce, GroupKey, Session};

    let Some(file) = vectors::json("bip445/sign_verify_vectors.json") else { return };
    let (mut items, mut expected) = (Vec::new(), Vec::new());
    for pools in list(&file["test_groups"]) {
        let key = |value| PublicKey::from_bytes(&bytes(value)).unwrap();
        let shares = list(&pools["pubshares"]).take(number(&pools["n"])).map(key).collect();
        let group = Group::new(number(&pools["t"]), key(&pools["thresh_pk"]), shares).unwrap();
        for case in list(&pools["valid_tests"]).chain(list(&pools["verify_fail_tests"])) {
            let (ids, is_valid) = (Vec::from_iter(list(&case["ids"]).map(number)), case["psig"].is_null());
            let Ok(partial) =
                PartialSignature::from_bytes(&array(&case[if is_valid { "expected" } else { "psig" }]))
            else {
                assert!(!is_valid);
                continue;
            };
            let nonce = |index| PublicNonce::from_bytes(&array(&pools["pubnonces"][number(index)])).unwrap();
            let nonces = Vec::from_iter(list(&case["pubnonce_indices"]).map(nonce));
            let session = Session::new(
                &GroupKey::new(&group),
                &ids,
                &AggregateNonce::new(&nonces),
                &bytes(&case["msg"]),
            );
            let place = ids
                .iter()
                .position(|&id| case["my_id"] == id)
                .unwrap_or_else(|| number(&case["signer_index"]));
            items.push(
                FrostPartial::bip445_v0_8(&session.unwrap(), ids[place], &nonces[place], &partial).unwrap(),
            );
            expected.push(is_valid);
        }
    }
    assert!(expected.len() > 20 && expected.contains(&false));
    assert_eq!(agreed(|engine| engine.verify_frost_partials(&items)), expected);
}

/// Small numbers make the partial sums equal, opposite and infinite.
#[test]
fn random_and_degenerate_partials_equal_the_cpus() {
    let rng = &mut Rng::new(1);
    let items = Vec::from_iter((0..140).map(|i| {
        let mut draw = |pool: &[Scalar]| if i < 50 { *secret(rng).as_scalar() } else { *rng.pick(pool) };
        let [d, k1, k2] = [(); 3].map(|()| draw(&[Scalar::ONE, -Scalar::ONE]));
        let [b, w] = [(); 2].map(|()| draw(&[Scalar::ZERO, Scalar::ONE, -Scalar::ONE, Scalar::from(2)]));
        let (negate, k) = (i % 2 == 1, k1 + b * k2);
        let [mut s, mut b, mut w] =
            [if negate { -k } else { k } + w * d, b, w].map(|scalar| scalar.to_bytes());
        let (mut share, mut nonce) = (times_g(d), [times_g(k1), times_g(k2)]);
        let [first, second] = &mut nonce;
        if let Some(field) =
            [&mut share[..], first, second, &mut s, &mut b, &mut w].get_mut(i % 7).filter(|_| i < 42)
        {
            spoil(rng, field);
        }
        FrostPartial::from_parts(&share, nonce.as_flattened().try_into().unwrap(), &s, &b, &w, negate)
    }));
    let verdicts = agreed_at_awkward_sizes(&items, |engine, items| engine.verify_frost_partials(items));
    assert_eq!(count_valid(&verdicts), 140 - 36);
}

fn base(rng: &mut Rng, i: usize) -> PublicKey {
    [AffinePoint::GENERATOR.into(), (-AffinePoint::GENERATOR).into(), secret(rng).public_key()][i % 3]
}

#[test]
fn random_proofs_of_knowledge_equal_the_cpus() {
    let rng = &mut Rng::new(2);
    let items = Vec::from_iter((0..140).map(|i| {
        let (base, mut message) = (base(rng, i), rng.vec(i));
        let (statement, proof) = knowledge::prove(&secret(rng), &base, &message, &[0; 32]);
        let (mut base, mut product, mut proof) =
            (base.to_bytes(), statement.product().to_bytes(), proof.to_bytes());
        match i % 14 {
            8 => spoil(rng, &mut base),
            9 => spoil(rng, &mut product),
            10 => spoil(rng, &mut message),
            11 => proof[0] = 2,
            12 => spoil(rng, &mut proof[1..34]),
            13 => spoil(rng, &mut proof[34..]),
            _ => {}
        }
        (base, product, message, proof)
    }));
    let verdicts = agreed_at_awkward_sizes(&items, |engine, items| engine.verify_knowledge(items));
    assert!(verdicts.iter().enumerate().all(|(i, &valid)| valid == (i % 14 < 8)));
}

#[test]
fn bip_374s_vectors_get_their_verdicts() {
    let Some(rows) = vectors::csv("bip374/test_vectors_verify_proof.csv") else { return };
    let items = Vec::from_iter(rows.iter().map(|row| DleqProof {
        generator: Some(hex::array(&row["point_G"])),
        public_key: hex::array(&row["point_A"]),
        base: hex::array(&row["point_B"]),
        share: hex::array(&row["point_C"]),
        message: hex::decode(&row["message"]).try_into().ok(),
        proof: hex::array(&row["proof"]),
    }));
    let expected = Vec::from_iter(rows.iter().map(|row| row["result_success"] == "TRUE"));
    assert_eq!((agreed(|engine| engine.verify_dleq(&items)), rows.len()), (expected, 15));
}

#[test]
fn random_dleq_proofs_equal_the_cpus() {
    let rng = &mut Rng::new(3);
    let items = Vec::from_iter((0..140).map(|i| {
        let (generator, base, key) = (base(rng, i), base(rng, i / 3), secret(rng));
        let message = (i % 2 == 0).then(|| rng.bytes());
        let (statement, proof) =
            fastk1_dleq::prove_with_generator(&generator, &key, &base, message.as_ref(), &[0; 32]).unwrap();
        let [public_key, base, share] =
            [statement.public_key(), base, statement.share()].map(|key| key.to_bytes());
        let generator = (i % 6 != 0).then(|| generator.to_bytes());
        let mut item = DleqProof { generator, public_key, base, share, message, proof: proof.to_bytes() };
        match i % 17 {
            10 => spoil(rng, item.generator.get_or_insert(base)),
            11 => spoil(rng, &mut item.public_key),
            12 => spoil(rng, &mut item.base),
            13 => spoil(rng, &mut item.share),
            14 => spoil(rng, &mut item.proof[..32]),
            15 => spoil(rng, &mut item.proof[32..]),
            // s = e·a makes both nonce points infinite.
            16 => {
                let e = Scalar::from_bytes_reduced(item.proof.first_chunk().unwrap());
                item.proof[32..].copy_from_slice(&(e * *key.as_scalar()).to_bytes());
            }
            _ => {}
        }
        item
    }));
    let verdicts = agreed_at_awkward_sizes(&items, |engine, items| engine.verify_dleq(items));
    assert!(verdicts.iter().enumerate().all(|(i, &valid)| valid == (i % 17 < 10)));
}
