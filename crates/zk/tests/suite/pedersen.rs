//! Commitments equal secp256k1-zkp's, and switch commitments Grin's, byte for byte.

use fastk1_testkit::{Rng, edges, for_each_backend, numbers};
use fastk1_zk::pedersen::{BlindingFactor, Commitment, Opening, value_generator, verify_balance};
use fastk1_zk::{Error, PointError, PublicKey};
use secp256k1_zkp::{Generator, PedersenCommitment, Secp256k1, Tweak};
use secp256k1zkp as grin;

pub fn opening(value: u64, blinding: &[u8; 32]) -> Opening {
    Opening::new(value, BlindingFactor::from_bytes(blinding).unwrap())
}

/// Each power of two with its neighbour and its complement, and values at random and in runs.
fn values(rng: &mut Rng) -> Vec<u64> {
    let random = |rng: &mut Rng| [rng.next_u64(), u64::from_be_bytes(*rng.runs().first_chunk().unwrap())];
    (0..64)
        .flat_map(|i| [&[1u64 << i, (1 << i) - 1, !(1 << i)][..], &random(rng)].concat())
        .chain([u64::MAX])
        .collect()
}

#[test]
fn commitments_equal_secp256k1_zkps() {
    let (peer, edges, mut rng) = (Secp256k1::new(), edges::secrets(), Rng::new(1));
    // secp256k1-zkp writes a generator as a commitment, with 2 more in the first byte.
    let mut h = Commitment::from(PublicKey::from(value_generator())).to_bytes();
    h[0] += 2;
    let (h, mut cases) = (Generator::from_slice(&h).unwrap(), Vec::new());
    for value in values(&mut rng) {
        for blinding in [rng.secret(), *rng.pick(&edges), [0; 32]] {
            if (value, blinding) != (0, [0; 32]) {
                let expected = PedersenCommitment::new(&peer, value, Tweak::from_inner(blinding).unwrap(), h);
                cases.push((opening(value, &blinding), expected.serialize()));
            }
        }
    }
    for_each_backend(|_| {
        for (opening, expected) in &cases {
            let commitment = opening.commit().unwrap();
            assert_eq!(commitment.to_bytes(), *expected, "{}", opening.value());
            assert_eq!(Commitment::from_bytes(expected), Ok(commitment));
        }
    });
}

#[test]
fn plain_and_switch_commitments_and_their_sums_equal_grins() {
    let (peer, mut rng) = (grin::Secp256k1::with_caps(grin::ContextFlag::Commit), Rng::new(2));
    let key = |bytes: &[u8; 32]| grin::SecretKey::from_slice(&peer, bytes).unwrap();
    let bytes = |factor: &BlindingFactor| *factor.to_secret_key().unwrap().to_bytes().as_bytes();
    for value in values(&mut rng) {
        let blinding = rng.secret();
        let plain = opening(value, &blinding);
        let (switched, expected) =
            (plain.switched().unwrap(), peer.blind_switch(value, key(&blinding)).unwrap());
        assert_eq!((switched.value(), bytes(switched.blinding())), (value, expected.0));

        let [a, b] = [&plain, &switched].map(|opening| opening.commit().unwrap());
        let [c, d] = [key(&blinding), expected.clone()].map(|key| peer.commit(value, key).unwrap());
        assert_eq!([a.to_bytes(), b.to_bytes()], [c.0, d.0]);
        assert_eq!(
            Commitment::sum(&[a, a], &[b]).unwrap().to_bytes(),
            peer.commit_sum(vec![c, c], vec![d]).unwrap().0
        );
        let sum = BlindingFactor::sum([plain.blinding(); 2], [switched.blinding()]);
        assert_eq!(bytes(&sum), peer.blind_sum(vec![key(&blinding); 2], vec![expected]).unwrap().0);
    }
}

#[test]
fn parsing_accepts_what_secp256k1_zkp_accepts_and_names_the_fault() {
    let mut rng = Rng::new(3);
    for _ in 0..500 {
        let mut bytes = [7 + rng.below(4) as u8; 33];
        bytes[1..].copy_from_slice(&rng.runs());
        let expected = PedersenCommitment::from_slice(&bytes).ok().map(|commitment| commitment.serialize());
        assert_eq!(Commitment::from_bytes(&bytes).ok().map(|commitment| commitment.to_bytes()), expected);
    }
    let error =
        |prefix: u8, x: [u8; 32]| Commitment::from_bytes(&[&[prefix], &x[..]].concat().try_into().unwrap());
    assert_eq!(error(2, [1; 32]), Err(Error::Prefix(2)));
    assert_eq!(error(8, [0; 32]), Err(PointError::NotOnCurve.into()));
    assert_eq!(
        error(9, numbers::to_bytes(&(numbers::p() + 1u8))),
        Err(PointError::CoordinateOutOfRange.into())
    );
}

#[test]
fn a_commitment_opens_to_its_own_value_and_factor_alone() {
    let commitment = opening(5, &[1; 32]).commit().unwrap();
    assert_eq!(commitment.verify_opening(&opening(5, &[1; 32])), Ok(()));
    for other in [opening(6, &[1; 32]), opening(5, &[2; 32]), opening(0, &[0; 32])] {
        assert_eq!(commitment.verify_opening(&other), Err(Error::Mismatch));
    }
}

#[test]
fn a_balance_needs_both_the_values_and_the_factors() {
    let commit = |value, byte| opening(value, &[byte; 32]).commit().unwrap();
    let inputs = [commit(u64::MAX, 1), commit(10, 4)];
    assert_eq!(verify_balance(&inputs, &[commit(u64::MAX, 2), commit(10, 3)], 0), Ok(()));
    assert_eq!(verify_balance(&inputs, &[commit(10, 5)], u64::MAX), Ok(()));
    assert_eq!(verify_balance(&inputs, &[commit(11, 5)], u64::MAX), Err(Error::Unbalanced));
    assert_eq!(verify_balance(&inputs, &[commit(10, 6)], u64::MAX), Err(Error::Unbalanced));
    // The values do not wrap at 2^64.
    assert_eq!(verify_balance(&inputs, &[commit(9, 5)], 0), Err(Error::Unbalanced));
    assert_eq!([0, 1].map(|fee| verify_balance(&[], &[], fee)), [Ok(()), Err(Error::Unbalanced)]);
}

#[test]
fn zero_and_infinity_are_errors_but_only_in_a_result() {
    let commitment = opening(5, &[1; 32]).commit().unwrap();
    assert_eq!(opening(0, &[0; 32]).commit(), Err(Error::Infinity));
    assert_eq!(opening(5, &[0; 32]).switched().unwrap_err(), Error::Infinity);
    assert_eq!(BlindingFactor::ZERO.to_secret_key(), Err(Error::Infinity));
    assert_eq!(Commitment::sum(&[commitment], &[commitment]), Err(Error::Infinity));
    let negated = commitment.to_public_key().negate().into();
    assert_eq!(Commitment::sum(&[commitment, negated, commitment], &[]), Ok(commitment));
    assert_eq!(BlindingFactor::from_bytes(&numbers::to_bytes(&numbers::n())), Err(Error::ScalarOutOfRange));
}
