//! RFC 9591: its vector, groups in which some signers run `frost-secp256k1`, and refusals.

use crate::{dealt, pair, signers};
use fastk1_frost::rfc9591::{SecretNonce, Session, Signature};
use fastk1_frost::*;
use fastk1_testkit::json::{array, bytes, list, number};
use fastk1_testkit::{Rng, for_each_backend, vectors};
use frost_secp256k1 as peer;
use peer::rand_core;
use std::collections::BTreeMap;

fn nonce(rng: &mut Rng, share: &Share) -> SecretNonce {
    SecretNonce::new(&mut [rng.bytes(), rng.bytes()], share).unwrap()
}

#[test]
fn the_rfcs_vector_passes() {
    let Some(file) = vectors::json("rfc9591/frost-secp256k1-sha256.json") else { return };
    let (inputs, message) = (&file["inputs"], bytes(&file["inputs"]["message"]));
    let coefficients = [&inputs["group_secret_key"], &inputs["share_polynomial_coefficients"][0]];
    let group =
        Group::from_commitment(&coefficients.map(|value| pair(&array(value)).public_key()), 3).unwrap();
    assert_eq!(group.public_key().to_bytes(), array(&inputs["group_public_key"]));

    let (mut secrets, mut nonces, mut partials) = (Vec::new(), Vec::new(), Vec::new());
    for case in list(&file["round_one_outputs"]["outputs"]) {
        let i = number(&case["identifier"]) - 1;
        let secret = pair(&array(&inputs["participant_shares"][i]["participant_share"]));
        let share = Share::new(&group, i, secret.secret_key()).unwrap();
        let halves = |name| ["hiding", "binding"].map(|half| &case[format!("{half}_nonce{name}")]);
        let nonce = SecretNonce::new(&mut halves("_randomness").map(array), &share).unwrap();
        assert_eq!(nonce.public_nonce().to_bytes()[..], halves("_commitment").map(bytes).concat());
        nonces.push((i, nonce.public_nonce()));
        let stored = nonce.dangerous_into_bytes();
        assert_eq!(stored.as_bytes()[4..68], halves("").map(bytes).concat());
        secrets.push((share, stored));
    }
    let session = Session::new(&group, &nonces, &message).unwrap();
    for ((share, stored), case) in secrets.iter().zip(list(&file["round_two_outputs"]["outputs"])) {
        let partial =
            session.sign(SecretNonce::dangerous_from_bytes(stored.as_bytes()).unwrap(), share).unwrap();
        assert_eq!(partial.to_bytes(), array(&case["sig_share"]));
        partials.push((share.participant(), partial));
    }
    assert_eq!(session.aggregate(&partials).unwrap().to_bytes(), array(&file["final_output"]["sig"]));
}

/// The peer's `rand_core` is older than the test kit's.
struct Seeded<'a>(&'a mut Rng);

impl rand_core::CryptoRng for Seeded<'_> {}

impl rand_core::RngCore for Seeded<'_> {
    fn next_u32(&mut self) -> u32 {
        self.0.next_u64() as u32
    }
    fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }
    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.0.vec(bytes.len()));
    }
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand_core::Error> {
        self.fill_bytes(bytes);
        Ok(())
    }
}

fn identifier(participant: usize) -> peer::Identifier {
    (participant as u16 + 1).try_into().unwrap()
}

fn dealt_by_the_peer(rng: &mut Rng, t: usize, n: usize) -> (Group, Vec<Share>) {
    let identifiers = peer::keys::IdentifierList::Default;
    let (shares, _) = peer::keys::generate_with_dealer(n as u16, t as u16, identifiers, Seeded(rng)).unwrap();
    let commitment = shares[&identifier(0)].commitment().serialize().unwrap();
    let commitment: Vec<_> = commitment.iter().map(|point| PublicKey::from_bytes(point).unwrap()).collect();
    let group = Group::from_commitment(&commitment, n).unwrap();
    let secret = |i| pair(&shares[&identifier(i)].signing_share().serialize().try_into().unwrap());
    let shares = (0..n).map(|i| Share::new(&group, i, secret(i).secret_key()).unwrap()).collect();
    (group, shares)
}

/// Every other signer is the peer's, and both sides aggregate.
fn mixed_session(rng: &mut Rng, (group, shares): (Group, Vec<Share>)) {
    let key = peer::VerifyingKey::deserialize(&group.public_key().to_bytes()).unwrap();
    let public =
        |i: usize| peer::keys::VerifyingShare::deserialize(&shares[i].public_share().to_bytes()).unwrap();
    let secret = |i: usize| {
        peer::keys::SigningShare::deserialize(shares[i].secret_key().to_bytes().as_bytes()).unwrap()
    };
    let (signers, message, t) = (signers(rng, &group), rng.vec(100), group.threshold() as u16);
    let ours: Vec<_> = signers.iter().step_by(2).map(|&i| (i, nonce(rng, &shares[i]))).collect();
    let peers =
        signers.iter().skip(1).step_by(2).map(|&i| (i, peer::round1::commit(&secret(i), &mut Seeded(rng))));
    let peers: Vec<_> = peers.collect();

    let mut sent: Vec<_> = ours.iter().map(|(i, nonce)| (*i, nonce.public_nonce().to_bytes())).collect();
    for (i, (_, points)) in &peers {
        let halves = [points.hiding(), points.binding()].map(|point| point.serialize().unwrap());
        sent.push((*i, halves.concat().try_into().unwrap()));
    }
    let session = Session::new(&group, &read_nonces(&sent).unwrap(), &message).unwrap();
    let point = |bytes: &[u8]| peer::round1::NonceCommitment::deserialize(bytes).unwrap();
    let points =
        |bytes: &[u8; 66]| peer::round1::SigningCommitments::new(point(&bytes[..33]), point(&bytes[33..]));
    let package = peer::SigningPackage::new(
        sent.iter().map(|(i, bytes)| (identifier(*i), points(bytes))).collect(),
        &message,
    );

    let mut sent: Vec<_> =
        ours.into_iter().map(|(i, k)| (i, session.sign(k, &shares[i]).unwrap().to_bytes())).collect();
    for &(i, (ref nonce, _)) in &peers {
        let keys = peer::keys::KeyPackage::new(identifier(i), secret(i), public(i), key, t);
        sent.push((i, peer::round2::sign(&package, nonce, &keys).unwrap().serialize().try_into().unwrap()));
    }
    let partials = read_partial_signatures(&sent).unwrap();
    partials.iter().for_each(|(i, partial)| assert_eq!(session.verify_partial(*i, partial), Ok(())));
    let partial = |(i, bytes): &(usize, [u8; 32])| {
        (identifier(*i), peer::round2::SignatureShare::deserialize(bytes).unwrap())
    };
    let all: BTreeMap<_, _> = (0..shares.len()).map(|i| (identifier(i), public(i))).collect();
    let keys = peer::keys::PublicKeyPackage::new(all, key, Some(t));
    let expected =
        peer::aggregate(&package, &sent.iter().map(partial).collect(), &keys).unwrap().serialize().unwrap();
    assert_eq!(session.aggregate(&partials).unwrap().to_bytes()[..], expected);
    let signature = Signature::from_bytes(&expected.try_into().unwrap()).unwrap();
    assert_eq!(signature.verify(&group.public_key(), &message), Ok(()));
}

#[test]
fn mixed_groups_sign_together_with_either_dealers_shares() {
    let mut rng = Rng::new(1);
    for_each_backend(|_| {
        for (t, n) in [(2, 2), (3, 5), (10, 13)] {
            for keys in [dealt(&mut rng, t, n), dealt_by_the_peer(&mut rng, t, n)] {
                mixed_session(&mut rng, keys);
            }
        }
    });
}

#[test]
fn repeated_unknown_and_too_few_signers_are_refused() {
    let mut rng = Rng::new(2);
    let (group, shares) = dealt(&mut rng, 3, 5);
    let public = nonce(&mut rng, &shares[0]).public_nonce();
    let error = |ids: &[usize]| {
        Session::new(&group, &Vec::from_iter(ids.iter().map(|&i| (i, public))), b"").unwrap_err()
    };
    assert_eq!(error(&[4, 1, 4]), Error::Repeated(4));
    assert_eq!(error(&[0, 1, 5]), Error::UnknownParticipant(5));
    assert_eq!(error(&[0, 1, usize::MAX]), Error::UnknownParticipant(usize::MAX));
    assert_eq!(error(&[0, 1]), Error::TooFewSigners { threshold: 3, signers: 2 });
    assert_eq!(error(&[]), Error::TooFewSigners { threshold: 3, signers: 0 });
    assert_eq!(read_nonces(&[(4, public.to_bytes()), (2, [0; 66])]), Err(Error::InvalidNonce(2)));
    assert_eq!(
        read_partial_signatures(&[(4, [0; 32]), (2, [0xff; 32])]),
        Err(Error::InvalidPartialSignature(2))
    );
}

#[test]
fn a_session_names_whoever_is_at_fault() {
    let mut rng = Rng::new(3);
    let ((group, shares), (_, foreign)) = (dealt(&mut rng, 3, 5), dealt(&mut rng, 3, 5));
    let secrets = [4, 0, 2].map(|i| (i, nonce(&mut rng, &shares[i])));
    let session =
        Session::new(&group, &secrets.each_ref().map(|(i, k)| (*i, k.public_nonce())), b"text").unwrap();
    assert_eq!(session.sign(nonce(&mut rng, &shares[2]), &shares[2]), Err(Error::InvalidNonce(2)));
    assert_eq!(session.sign(nonce(&mut rng, &shares[1]), &shares[1]), Err(Error::NotASigner(1)));
    assert_eq!(session.sign(nonce(&mut rng, &foreign[2]), &foreign[2]), Err(Error::InvalidShare(2)));

    let partials = secrets.map(|(i, k)| (i, session.sign(k, &shares[i]).unwrap()));
    for position in 0..3 {
        let mut wrong = partials;
        wrong[position].1 = partials[(position + 1) % 3].1;
        assert_eq!(session.aggregate(&wrong), Err(Error::InvalidPartialSignature(wrong[position].0)));
    }
    assert_eq!(session.aggregate(&partials[..2]), Err(Error::Missing(2)));
    assert_eq!(session.aggregate(&[partials[0], partials[1], partials[0]]), Err(Error::Repeated(4)));
    assert_eq!(session.aggregate(&[(1, partials[0].1)]), Err(Error::NotASigner(1)));

    let (signature, key) = (session.aggregate(&partials).unwrap(), group.public_key());
    assert_eq!(signature.verify(&key, b"test"), Err(Error::InvalidSignature));
    assert_eq!(signature.verify(&key.negate(), b"text"), Err(Error::InvalidSignature));
    for byte in 0..65 {
        let mut bytes = signature.to_bytes();
        bytes[byte] ^= 1;
        assert!(Signature::from_bytes(&bytes).and_then(|signature| signature.verify(&key, b"text")).is_err());
    }
}

#[test]
fn entropy_serves_once_and_both_halves_need_it() {
    let share = &dealt(&mut Rng::new(4), 1, 1).1[0];
    let mut entropy = [[1; 32], [2; 32]];
    assert_eq!(format!("{:?}", SecretNonce::new(&mut entropy, share)), "Ok(SecretNonce(..))");
    assert_eq!(entropy, [[0; 32]; 2]);
    for mut entropy in [entropy, [[0; 32], [1; 32]], [[1; 32], [0; 32]]] {
        assert_eq!(SecretNonce::new(&mut entropy, share).unwrap_err(), Error::ZeroEntropy);
    }
}

#[test]
fn one_draw_cannot_serve_both_halves_of_a_nonce() {
    let mut rng = Rng::new(5);
    let share = &dealt(&mut rng, 1, 1).1[0];
    assert_eq!(SecretNonce::new(&mut [rng.bytes(); 2], share).unwrap_err(), Error::RepeatedEntropy);
}
