//! Whole sessions of key generation, honest and not.

use crate::{bip445::signs, keys::fixture, pair, signers};
use fastk1_frost::bip445_v0_8::GroupKey;
use fastk1_frost::chilldkg_v0_3::*;
use fastk1_frost::{Group, Keypair, PublicKey, Share};
use fastk1_testkit::{Rng, hex};
use std::collections::BTreeSet;

struct Started {
    hosts: Vec<Keypair>,
    parameters: Parameters,
    rounds: Vec<ParticipantRound1>,
    messages: Vec<Vec<u8>>,
}

fn start(rng: &mut Rng, t: usize, n: usize) -> Started {
    let hosts: Vec<_> = (0..n).map(|_| pair(&rng.secret())).collect();
    let parameters = Parameters::new(t, hosts.iter().map(Keypair::public_key).collect()).unwrap();
    let (rounds, messages) =
        hosts.iter().map(|host| ParticipantRound1::new(host, &parameters, &mut rng.bytes()).unwrap()).unzip();
    Started { hosts, parameters, rounds, messages }
}

fn generate(rng: &mut Rng, t: usize, n: usize) -> (Vec<Keypair>, Vec<Share>, RecoveryData) {
    let Started { hosts, parameters, rounds, messages } = start(rng, t, n);
    let (coordinator, broadcast) = Coordinator::new(&parameters, &messages).unwrap();
    let advance =
        |(round, host): (ParticipantRound1, _)| round.advance(host, &broadcast, &rng.bytes()).unwrap();
    let (rounds, signatures): (Vec<_>, Vec<_>) = rounds.into_iter().zip(&hosts).map(advance).unzip();
    let (recovery, certificate) = coordinator.finalize(&signatures).unwrap();
    let (shares, copies): (_, Vec<_>) =
        rounds.into_iter().map(|round| round.finalize(&certificate).unwrap()).unzip();
    assert!(copies.iter().all(|copy| *copy == recovery));
    (hosts, shares, recovery)
}

#[test]
fn generated_keys_of_both_parities_sign_for_taproot_and_are_recovered() {
    let (mut rng, mut parities) = (Rng::new(1), BTreeSet::new());
    for (t, n) in [(1, 1), (1, 3), (2, 2), (2, 3), (3, 5), (7, 10)].repeat(3) {
        let (hosts, shares, recovery) = generate(&mut rng, t, n);
        let (group, read) = (recovery.group(), RecoveryData::from_bytes(&recovery.to_bytes()).unwrap());
        assert_eq!(Group::from_bytes(&group.to_bytes()).as_ref(), Ok(group));
        assert_eq!(Vec::from_iter(hosts.iter().map(|host| read.recover(host).unwrap())), shares);
        let (key, signers) =
            (GroupKey::new(group).add_taproot_tweak(None).unwrap(), signers(&mut rng, group));
        assert!(signs(&mut rng, &key, &signers, &shares));
        parities.insert([group.public_key(), key.public_key()].map(|key| key.to_bytes()[0]));
    }
    assert_eq!(parities.len(), 4);
}

#[test]
fn an_investigation_names_each_sender_of_a_wrong_share() {
    let mut rng = Rng::new(2);
    for culprit in 0..3 {
        let Started { hosts, parameters, mut rounds, mut messages } = start(&mut rng, 3, 4);
        *messages[culprit].last_mut().unwrap() ^= 1;
        let (_, broadcast) = Coordinator::new(&parameters, &messages).unwrap();
        let abort = rounds.pop().unwrap().advance(&hosts[3], &broadcast, &[0; 32]).unwrap_err();
        assert_eq!(format!("{abort:?}"), "Abort(UnknownFaultyParty, ..)");
        let blamed = abort.investigate(&investigation_messages(&parameters, &messages).unwrap()[3]);
        assert_eq!(blamed, Error::FaultyParticipantOrCoordinator(culprit, Fault::Share));
    }
}

#[test]
fn the_coordinator_names_the_sender_of_an_unreadable_message() {
    let Started { parameters, messages, .. } = start(&mut Rng::new(3), 2, 3);
    let error = |change: fn(&mut Vec<u8>)| {
        let mut messages = messages.clone();
        change(&mut messages[1]);
        let error = Coordinator::new(&parameters, &messages).unwrap_err();
        assert_eq!(investigation_messages(&parameters, &messages), Err(error));
        error
    };
    assert_eq!(error(|message| message.push(0)), Error::FaultyParticipant(1, Fault::Length));
    assert_eq!(error(|message| message[33] = 4), Error::FaultyParticipant(1, Fault::Encoding));
    assert_eq!(error(|message| message[227..].fill(0xff)), Error::FaultyParticipant(1, Fault::Encoding));
}

#[test]
fn a_participant_that_cancels_the_key_is_named() {
    let Started { hosts, parameters, mut rounds, mut messages } = start(&mut Rng::new(4), 2, 2);
    let cancelling = PublicKey::from_bytes(&messages[0][..33]).unwrap().negate();
    messages[1][..33].copy_from_slice(&cancelling.to_bytes());
    let (_, broadcast) = Coordinator::new(&parameters, &messages).unwrap();
    let abort = rounds.remove(0).advance(&hosts[0], &broadcast, &[0; 32]).unwrap_err();
    assert_eq!(abort.investigate(&[]), Error::FaultyParticipantOrCoordinator(1, Fault::Proof));
}

#[test]
fn acknowledgements_bind_the_data_its_parameters_and_the_signer() {
    let mut rng = Rng::new(5);
    let ((hosts, _, recovery), (strangers, _, other)) = (generate(&mut rng, 2, 3), generate(&mut rng, 2, 3));
    let parameters = recovery.parameters();
    let mut signatures: Vec<_> =
        hosts.iter().map(|host| recovery.acknowledge(host, parameters, &[0; 32]).unwrap()).collect();
    assert_eq!(recovery.verify_acknowledgements(parameters, &signatures), Ok(()));
    let message = [&b"BIP DKG/recovery acknowledgment\0\0\0\0\0\x02"[..], recovery.as_draft_bytes()].concat();
    let key = fastk1_testkit::libsecp::XOnlyKey::parse(&hosts[2].public_key().x_only().0.to_bytes());
    assert!(key.unwrap().verify(&message, &signatures[2]));

    let mismatch = Error::InvalidRecoveryData(Fault::Parameters);
    assert_eq!(other.acknowledge(&hosts[0], parameters, &[0; 32]), Err(mismatch));
    assert_eq!(other.verify_acknowledgements(parameters, &signatures), Err(mismatch));
    assert_eq!(recovery.acknowledge(&strangers[0], parameters, &[0; 32]), Err(Error::WrongHostKey));
    let too_few = Error::MessageCount { expected: 3, found: 2 };
    assert_eq!(recovery.verify_acknowledgements(parameters, &signatures[1..]), Err(too_few));
    // A signature from the certificate does not serve as an acknowledgement.
    signatures[2] = *recovery.as_draft_bytes().last_chunk().unwrap();
    assert_eq!(
        recovery.verify_acknowledgements(parameters, &signatures),
        Err(Error::FaultyParticipant(2, Fault::Signature))
    );
}

#[test]
fn recovery_data_with_any_byte_changed_or_cut_is_refused() {
    let bytes = generate(&mut Rng::new(6), 2, 2).2.as_draft_bytes().to_vec();
    for i in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[i] ^= 0x81;
        for damaged in [&changed, &bytes[..i]] {
            assert!(
                matches!(RecoveryData::from_draft_bytes(damaged), Err(Error::InvalidRecoveryData(_))),
                "{i}"
            );
        }
    }
}

#[test]
fn recovery_data_stored_in_version_1_opens_and_gives_its_shares() {
    let stored = fixture(include_str!("../fixtures/recovery-v1.hex"), |bytes| {
        RecoveryData::from_bytes(bytes).map(|data| data.to_bytes()).map_err(|error| match error {
            Error::Stored(error) => error,
            Error::InvalidRecoveryData(Fault::Length | Fault::Parameters) => {
                fastk1_frost::Error::StoredDamaged
            }
            other => panic!("{other}"),
        })
    });
    let data = RecoveryData::from_bytes(&stored).unwrap();
    let key = "02e898384d91e557a961f08b19561d22cf0c8ab114dd856ae88ce587d00ea76220";
    assert_eq!(hex::encode(data.group().public_key().to_bytes()), key);
    let shares = [1, 2].map(|byte| data.recover(&pair(&[byte; 32])).unwrap());
    assert!(signs(&mut Rng::new(7), &GroupKey::new(data.group()), &[0, 1], &shares));
    let unversioned = RecoveryData::from_bytes(data.as_draft_bytes());
    assert_eq!(unversioned, Err(Error::Stored(fastk1_frost::Error::StoredKind)));
}
