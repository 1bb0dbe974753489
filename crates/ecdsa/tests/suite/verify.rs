//! Verification and recovery, singly and in batches, on valid, mutated and exceptional signatures.

use fastk1_ecdsa::{Error, RecoveryId, Signature, VerifyingKey, recover_batch, verify_batch};
use fastk1_testkit::batches::{assert_each, ranges};
use fastk1_testkit::numbers::{from_bytes, n, p, to_bytes};
use fastk1_testkit::{BigUint, Rng, exceptional, for_each_backend, libsecp, libsecp::multiple_of_g};

fn compact(r: &BigUint, s: &BigUint) -> [u8; 64] {
    [r, s].map(|x| to_bytes(&(x % n()))).as_flattened().try_into().unwrap()
}

/// Signatures as (key, digest, r ‖ s). Half are valid; the others have one flipped bit, or a high s.
fn mutated() -> Vec<([u8; 65], [u8; 32], [u8; 64])> {
    let mut rng = Rng::new(1);
    let case = |_| {
        let (secret, mut digest) = (rng.secret(), rng.runs());
        let mut signature = libsecp::Signature::sign(&secret, &digest, None).unwrap().serialize_compact();
        match rng.below(6) {
            0 => rng.flip_bit(&mut digest),
            1 => rng.flip_bit(&mut signature),
            2 => signature = compact(&from_bytes(&signature[..32]), &(n() - from_bytes(&signature[32..]))),
            _ => {}
        }
        (multiple_of_g(&from_bytes(&secret)).unwrap(), digest, signature)
    };
    (0..520).map(case).collect()
}

fn check_verification(cases: &[([u8; 65], [u8; 32], [u8; 64])], chunks: &[usize]) {
    let (mut items, mut expected) = (Vec::new(), Vec::new());
    for (key, digest, bytes) in cases {
        items.push((VerifyingKey::from_bytes(key).unwrap(), *digest, Signature::from_bytes(bytes).unwrap()));
        let peer = libsecp::Signature::parse_compact(bytes).unwrap();
        let error = if peer.normalize() == peer { Error::Mismatch } else { Error::HighS };
        expected
            .push(peer.verify(digest, &libsecp::PublicKey::parse(key).unwrap()).then_some(()).ok_or(error));
    }
    assert!(expected.contains(&Ok(())) && expected.contains(&Err(Error::Mismatch)));
    for_each_backend(|_| {
        assert_each(items.iter().map(|(key, digest, signature)| key.verify(digest, signature)), &expected);
        for range in ranges(items.len(), chunks) {
            assert_each(verify_batch(&items[range.clone()]), &expected[range]);
        }
    });
}

fn check_recovery(cases: &[([u8; 32], [u8; 64], u8)], chunks: &[usize]) {
    let (mut items, mut expected) = (Vec::new(), Vec::new());
    for (digest, bytes, id) in cases {
        items.push((*digest, Signature::from_bytes(bytes).unwrap(), RecoveryId::new(*id).unwrap()));
        let key = libsecp::RecoverableSignature::parse(bytes, *id).unwrap().recover(digest);
        expected.push(key.map(|key| key.serialize()).ok_or(Error::Unrecoverable));
    }
    assert!(expected.iter().any(Result::is_ok) && expected.iter().any(Result::is_err));
    let bytes = |key: Result<VerifyingKey, Error>| key.map(|key| key.to_bytes());
    for_each_backend(|_| {
        assert_each(
            items.iter().map(|(digest, sig, id)| bytes(VerifyingKey::recover(digest, sig, *id))),
            &expected,
        );
        for range in ranges(items.len(), chunks) {
            assert_each(recover_batch(&items[range.clone()]).into_iter().map(bytes), &expected[range]);
        }
    });
}

#[test]
fn verdicts_on_mutated_signatures_equal_the_peers() {
    check_verification(&mutated(), &[64, 256]);
}

#[test]
fn verdicts_on_exceptional_sums_equal_the_peers() {
    let n = n();
    // Verification computes (z/s)·G + (r/s)·Q, which these make ±(a·G + b·Q).
    let case = |[a, b, k]: [BigUint; 3]| {
        let r = multiple_of_g(&(&a + &b * &k)).map_or(1u8.into(), |point| from_bytes(&point[1..33]));
        let s = &r * b.modinv(&n)? % &n;
        Some((multiple_of_g(&k)?, to_bytes(&(a * &s % &n)), compact(&r, &(&n - &s).min(s))))
    };
    check_verification(&Vec::from_iter(exceptional::sums().into_iter().filter_map(case)), &[]);
}

#[test]
fn every_recovery_id_gives_the_peers_key_or_its_refusal() {
    let mut rng = Rng::new(2);
    let mut signatures: Vec<_> =
        mutated().into_iter().take(100).map(|(_, digest, bytes)| (digest, bytes)).collect();
    // Ids 2 and 3 need r + n to be below p, and must not wrap around 2^256.
    for start in [1u8.into(), p() - n() - 10u8, (BigUint::from(1u8) << 256) - n() - 10u8] {
        signatures.extend((0..20u8).map(|i| (rng.bytes(), compact(&(&start + i), &rng.scalar()))));
    }
    let mut cases: Vec<_> =
        signatures.iter().flat_map(|&(digest, bytes)| (0..4).map(move |id| (digest, bytes, id))).collect();
    cases.sort_by_cached_key(|_| rng.next_u64());
    check_recovery(&cases, &[256]);
}

#[test]
fn recovery_through_exceptional_sums_equals_the_peers() {
    // Recovery computes −(z/r)·G + (s/r)·R, which these make a·G + b·R.
    let case = |[a, b, k]: [BigUint; 3]| {
        let nonce = multiple_of_g(&k).unwrap();
        let r = from_bytes(&nonce[1..33]);
        (to_bytes(&((n() - a) * &r % n())), compact(&r, &(b * &r)), nonce[64] & 1)
    };
    let sums = exceptional::sums().into_iter().filter(|[_, b, _]| *b != BigUint::ZERO);
    check_recovery(&Vec::from_iter(sums.map(case)), &[]);
}

#[test]
fn the_consensus_rule_takes_a_high_s_and_eip_2_refuses_it() {
    let cases = mutated();
    for_each_backend(|_| {
        for (key, digest, bytes) in &cases[..100] {
            let peer = libsecp::Signature::parse_compact(bytes).unwrap();
            let valid = peer.normalize().verify(digest, &libsecp::PublicKey::parse(key).unwrap());
            let lax = [peer.serialize_der(), vec![0]].concat();
            assert_eq!(VerifyingKey::from_bytes(key).unwrap().verify_consensus(digest, &lax).is_ok(), valid);

            let (signature, id) = (Signature::from_bytes(bytes).unwrap(), RecoveryId::new(0).unwrap());
            let low = peer.normalize() == peer;
            let expected =
                if low { VerifyingKey::recover(digest, &signature, id) } else { Err(Error::HighS) };
            assert_eq!(VerifyingKey::recover_low_s(digest, &signature, id), expected);
        }
    });
}

#[test]
fn a_recovery_id_above_3_is_refused() {
    (4..=255).for_each(|id| assert_eq!(RecoveryId::new(id), Err(Error::RecoveryId(id))));
}

#[test]
fn a_prepared_key_gives_the_peers_verdicts() {
    let cases = mutated();
    for_each_backend(|_| {
        let mut valid = 0;
        for (key, digest, bytes) in &cases[..40] {
            let (peer, parsed) =
                (libsecp::Signature::parse_compact(bytes).unwrap(), Signature::from_bytes(bytes).unwrap());
            let prepared = fastk1_ecdsa::PreparedKey::new(&VerifyingKey::from_bytes(key).unwrap());
            let verdict = prepared.verify(digest, &parsed);
            assert_eq!(verdict.is_ok(), peer.verify(digest, &libsecp::PublicKey::parse(key).unwrap()));
            assert_eq!(verdict, prepared.verifying_key().verify(digest, &parsed));
            valid += usize::from(verdict.is_ok());
        }
        assert!((1..40).contains(&valid));
    });
}
