//! The handshake's state machine.

use crate::MAINNET;
use crate::packets::sealed;
use fastk1_bip324::{Assembler, Config, EllSwift, Error, Handshake, PacketKind, Role, SecretKey, Session};

const ROLES: [Role; 2] = [Role::Initiator, Role::Responder];

fn config(garbage: usize) -> Config {
    Config::mainnet().garbage(garbage).unwrap()
}

/// Runs both ends, each taking `piece` bytes at a time.
fn run(configs: [&Config; 2], piece: usize) -> Result<[Session; 2], Error> {
    let mut outputs = [Vec::new(), Vec::new()];
    let mut ends = [0, 1].map(|i| Handshake::new(ROLES[i], configs[i], &[i as u8; 32], &mut outputs[i]));
    let mut sessions = [None, None];
    for i in [1, 0, 1] {
        for mut piece in std::mem::take(&mut outputs[1 - i]).chunks(piece) {
            sessions[i] = ends[i].receive(&mut piece, &mut outputs[i])?;
            assert!(piece.is_empty());
        }
    }
    Ok(sessions.map(|session| session.expect("one and a half round trips suffice")))
}

/// Our end, and all that a peer built from the low-level calls sends to it: garbage, a decoy if any, and a version.
fn scripted(
    role: Role,
    config: &Config,
    garbage: usize,
    packets: &[(PacketKind, &[u8])],
) -> (Handshake, Vec<u8>) {
    let start = |role, output: &mut Vec<u8>| Handshake::new(role, config, &[1; 32], output);
    // The key depends on the entropy alone.
    let mut output = Vec::new();
    start(Role::Initiator, &mut output);
    let ours = EllSwift::from_bytes(output.first_chunk().unwrap());

    let key = SecretKey::from_bytes(&[2; 32]).unwrap();
    let theirs = EllSwift::from_secret_key(&key, &[0; 32]);
    let peer = Session::new(ROLES[usize::from(role == Role::Initiator)], MAINNET, &key, &theirs, &ours);
    // Garbage that keeps looking like the start of the terminator.
    let mut garbage = Vec::from_iter(peer.our_terminator()[..15].iter().copied().cycle().take(garbage));
    let mut bytes = [&theirs.to_bytes()[..], &garbage, &peer.our_terminator()].concat();
    let mut sender = peer.split().0;
    for (kind, contents) in packets {
        bytes.extend(sealed(&mut sender, contents, *kind, &std::mem::take(&mut garbage)));
    }
    (start(role, &mut Vec::new()), bytes)
}

const VERSION: (PacketKind, &[u8]) = (PacketKind::Genuine, &[]);

#[test]
fn both_ends_agree_for_any_garbage_decoys_and_splitting() {
    let configs = [config(0), config(1).decoys(&[0]), config(4095).decoys(&[300, 0, 7]), Config::mainnet()];
    for (a, b) in configs.iter().flat_map(|a| configs.iter().map(move |b| (a, b))) {
        for piece in [1, 7, 64, 10_000] {
            let [first, second] = run([a, b], piece).unwrap();
            assert_eq!(first.id(), second.id());
            let ((first_sender, first_receiver), (second_sender, second_receiver)) =
                (first.split(), second.split());
            for (mut sender, receiver) in [(first_sender, second_receiver), (second_sender, first_receiver)] {
                let packet = sealed(&mut sender, b"hello", PacketKind::Genuine, &[]);
                assert_eq!(Assembler::new(receiver).receive(&mut &packet[..]), Ok(Some(&b"hello"[..])));
            }
        }
    }
}

#[test]
fn a_future_version_is_accepted_and_later_packets_stay_in_the_input() {
    for role in ROLES {
        let packets =
            [(PacketKind::Decoy, &b"x"[..]), (PacketKind::Genuine, b"v3"), (PacketKind::Genuine, b"first")];
        let (mut end, bytes) = scripted(role, &config(0), 40, &packets);
        let (mut input, mut output) = (&bytes[..], Vec::new());
        let receiver = end.receive(&mut input, &mut output).unwrap().unwrap().split().1;
        assert_eq!(output.len(), if role == Role::Responder { 64 + 16 + 20 } else { 16 + 20 });
        assert_eq!(end.receive(&mut input, &mut output).err(), Some(Error::Closed));
        assert_eq!(Assembler::new(receiver).receive(&mut input), Ok(Some(&b"first"[..])));
    }
}

#[test]
fn garbage_ends_at_4095_bytes() {
    assert_eq!(Config::mainnet().garbage(4096), Err(Error::GarbageTooLong));
    for role in ROLES {
        for (length, expected) in [(4095, Ok(true)), (4096, Err(Error::GarbageTooLong))] {
            let (mut end, bytes) = scripted(role, &config(0), length, &[VERSION]);
            assert_eq!(
                end.receive(&mut &bytes[..], &mut Vec::new()).map(|session| session.is_some()),
                expected
            );
        }
    }
}

#[test]
fn changed_garbage_fails_the_first_packet_and_ends_the_handshake() {
    for role in ROLES {
        let (mut end, mut bytes) = scripted(role, &config(0), 10, &[VERSION]);
        bytes[70] ^= 1;
        assert_eq!(end.receive(&mut &bytes[..], &mut Vec::new()).err(), Some(Error::Tampered));
        assert_eq!(end.receive(&mut &bytes[..], &mut Vec::new()).err(), Some(Error::Closed));
    }
}

#[test]
fn a_long_packet_is_refused_by_its_length_alone_in_the_handshake_and_after_it() {
    let too_long = Some(Error::PacketTooLong { length: 11, limit: 10 });
    let (config, decoy) = (config(0).limit(10), (PacketKind::Decoy, &[0; 11][..]));
    let (mut end, bytes) = scripted(Role::Responder, &config, 0, &[decoy]);
    assert_eq!(end.receive(&mut &bytes[..64 + 16 + 3], &mut Vec::new()).err(), too_long);

    let (mut end, bytes) = scripted(Role::Responder, &config, 0, &[VERSION, decoy]);
    let mut input = &bytes[..];
    let receiver = end.receive(&mut input, &mut Vec::new()).unwrap().unwrap().split().1;
    assert_eq!(Assembler::new(receiver).receive(&mut &input[..3]).err(), too_long);
}

#[test]
fn ends_on_different_networks_never_agree() {
    let mut outputs = [Vec::new(), Vec::new()];
    let mut initiator = Handshake::new(Role::Initiator, &config(0), &[1; 32], &mut outputs[0]);
    let other = Config::new([1, 2, 3, 4]).garbage(4095).unwrap();
    let [first, second] = &mut outputs;
    Handshake::new(Role::Responder, &other, &[2; 32], second).receive(&mut &first[..], second).unwrap();
    assert_eq!(initiator.receive(&mut &second[..], first).err(), Some(Error::GarbageTooLong));
}

#[test]
fn a_v1_peer_is_named_after_16_bytes_and_is_sent_nothing() {
    let respond = |magic: [u8; 4], piece| {
        let (mut output, v1) = (Vec::new(), [&magic[..], b"version\0\0\0\0\0", &[9; 100]].concat());
        let (mut end, mut taken) = (Handshake::new(Role::Responder, &config(5), &[1; 32], &mut output), 0);
        let error = v1.chunks(piece).find_map(|whole| {
            let mut piece = whole;
            let error = end.receive(&mut piece, &mut output).err();
            taken += whole.len() - piece.len();
            error
        });
        (error, taken, output.len())
    };
    for piece in [1, 5, 16, 200] {
        assert_eq!(respond(MAINNET, piece), (Some(Error::V1Peer), 16, 0));
    }
    assert_eq!(respond([1, 2, 3, 4], 200), (Some(Error::OtherNetwork([1, 2, 3, 4])), 16, 0));
    assert_eq!(respond([1, 2, 3, 4], 1), (Some(Error::OtherNetwork([1, 2, 3, 4])), 16, 64 + 5));
}

#[test]
fn a_responder_answers_the_first_byte_that_rules_out_v1() {
    let v1 = [&MAINNET[..], b"version\0\0\0\0\0"].concat();
    for length in 0..16 {
        let mut output = Vec::new();
        let mut end = Handshake::new(Role::Responder, &config(5), &[1; 32], &mut output);
        assert!(end.receive(&mut &v1[..length], &mut output).unwrap().is_none() && output.is_empty());
        assert!(end.receive(&mut &[0xff][..], &mut output).unwrap().is_none());
        assert_eq!(output.len(), 64 + 5);
    }
}

#[test]
fn keys_and_garbage_follow_the_entropy() {
    let first_bytes = |byte| {
        let mut output = Vec::new();
        Handshake::new(Role::Initiator, &Config::mainnet(), &[byte; 32], &mut output);
        output
    };
    let outputs = [0, 1, 2, 0xff].map(first_bytes);
    let distinct =
        |of: fn(&Vec<u8>) -> Vec<u8>| std::collections::BTreeSet::from_iter(outputs.iter().map(of)).len();
    assert_eq!(
        distinct(|bytes| EllSwift::from_bytes(bytes.first_chunk().unwrap()).public_key().to_bytes().into()),
        4
    );
    assert_eq!(distinct(|bytes| bytes[64..80].into()), 4);
    assert_eq!(distinct(|bytes| bytes.len().to_le_bytes().into()), 4);
}
