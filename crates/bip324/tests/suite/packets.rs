//! Sealing and opening in place.

use crate::MAINNET;
use fastk1_bip324::{
    EllSwift, Error, HEADER_LEN, MAX_CONTENTS_LEN, PacketKind, Receiver, Role, SecretKey, Sender, Session,
    TAG_LEN,
};
use fastk1_testkit::{hex, vectors};

/// A sender, and the receiver at the other end.
pub fn direction() -> (Sender, Receiver) {
    let keys = [1, 2].map(|byte| SecretKey::from_bytes(&[byte; 32]).unwrap());
    let [a, b] = keys.each_ref().map(|key| EllSwift::from_secret_key(key, &[0; 32]));
    let sender = Session::new(Role::Initiator, MAINNET, &keys[0], &a, &b).split().0;
    (sender, Session::new(Role::Responder, MAINNET, &keys[1], &b, &a).split().1)
}

pub fn sealed(sender: &mut Sender, contents: &[u8], kind: PacketKind, associated: &[u8]) -> Vec<u8> {
    let mut packet = [&[0xff; HEADER_LEN][..], contents, &[0xff; TAG_LEN]].concat();
    sender.seal_with(&mut packet, kind, associated).unwrap();
    packet
}

fn opened(receiver: &mut Receiver, mut packet: Vec<u8>) -> Result<Option<Vec<u8>>, Error> {
    let (length, rest) = packet.split_first_chunk_mut().unwrap();
    let mut rest = rest.to_vec();
    rest.resize(receiver.open_length(*length)?, 0);
    Ok(receiver.open(&mut rest)?.map(<[u8]>::to_vec))
}

#[test]
fn the_bips_packets_pass() {
    let Some(rows) = vectors::csv("bip324/packet_encoding_test_vectors.csv") else { return };
    for row in rows {
        let key = SecretKey::from_bytes(&hex::array(&row["in_priv_ours"])).unwrap();
        let [ours, theirs] = ["in_ellswift_ours", "in_ellswift_theirs"]
            .map(|name| EllSwift::from_bytes(&hex::array(&row[name])));
        let role = if row["in_initiating"] == "1" { Role::Initiator } else { Role::Responder };
        assert_eq!(hex::encode(theirs.ecdh_x(&key).as_bytes()), row["mid_x_shared"]);
        let secret = EllSwift::shared_secret(role, &key, &ours, &theirs);
        assert_eq!(hex::encode(secret.as_bytes()), row["mid_shared_secret"]);

        let session = Session::new(role, MAINNET, &key, &ours, &theirs);
        assert_eq!(hex::encode(session.id()), row["out_session_id"]);
        assert_eq!(hex::encode(session.our_terminator()), row["mid_send_garbage_terminator"]);
        assert_eq!(hex::encode(session.their_terminator()), row["mid_recv_garbage_terminator"]);

        let mut sender = session.split().0;
        for _ in 0..row["in_idx"].parse().unwrap() {
            sender.seal(&mut [0; HEADER_LEN + TAG_LEN]).unwrap();
        }
        let contents = hex::decode(&row["in_contents"]).repeat(row["in_multiply"].parse().unwrap());
        let kind = if row["in_ignore"] == "1" { PacketKind::Decoy } else { PacketKind::Genuine };
        let packet = sealed(&mut sender, &contents, kind, &hex::decode(&row["in_aad"]));
        match (hex::decode(&row["out_ciphertext"]), hex::decode(&row["out_ciphertext_endswith"])) {
            (whole, end) if end.is_empty() => assert_eq!(packet, whole),
            (_, end) => assert_eq!(packet[packet.len() - end.len()..], end),
        }
    }
}

#[test]
fn any_changed_bit_ends_the_connection_for_good() {
    for bit in 0..8 * (HEADER_LEN + 3 + TAG_LEN) {
        let (mut sender, mut receiver) = direction();
        receiver.set_limit(1000);
        let packet = sealed(&mut sender, b"abc", PacketKind::Genuine, &[]);
        let mut changed = packet.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        let expected = match bit {
            10..24 => Error::PacketTooLong { length: 3 ^ 1 << bit, limit: 1000 },
            _ => Error::Tampered,
        };
        assert_eq!(opened(&mut receiver, changed), Err(expected), "bit {bit}");
        assert_eq!(receiver.open(&mut packet.clone()[3..]), Err(Error::Closed));
        assert_eq!(opened(&mut receiver, packet), Err(Error::Closed));
    }
}

#[test]
fn a_repeated_or_skipped_packet_is_refused() {
    for second in [0, 2] {
        let (mut sender, mut receiver) = direction();
        let packets = [0; 3].map(|_| sealed(&mut sender, b"abc", PacketKind::Genuine, &[]));
        receiver.set_limit(3);
        assert_eq!(opened(&mut receiver, packets[0].clone()), Ok(Some(b"abc".to_vec())));
        assert!(opened(&mut receiver, packets[second].clone()).is_err());
    }
}

#[test]
fn a_callers_mistake_is_named_and_changes_nothing() {
    let (mut sender, mut receiver) = direction();
    assert_eq!(sender.seal(&mut [0; 19]), Err(Error::BufferLength(19)));
    let too_long = Error::PacketTooLong { length: MAX_CONTENTS_LEN + 1, limit: MAX_CONTENTS_LEN };
    assert_eq!(sender.seal(&mut vec![0; MAX_CONTENTS_LEN + 21]), Err(too_long));

    let mut packet = sealed(&mut sender, b"abc", PacketKind::Genuine, &[]);
    let (length, rest) = packet.split_first_chunk_mut().unwrap();
    assert_eq!(receiver.open(rest), Err(Error::OutOfTurn));
    assert_eq!(receiver.open_length(*length), Ok(20));
    assert_eq!(receiver.open_length(*length), Err(Error::OutOfTurn));
    assert_eq!(receiver.open(&mut rest[1..]), Err(Error::BufferLength(19)));
    assert_eq!(receiver.open(rest), Ok(Some(&b"abc"[..])));
}

#[test]
fn the_default_limit_is_bitcoins_longest_message() {
    for (length, expected) in [
        (4_000_013u32, Ok(4_000_030)),
        (4_000_014, Err(Error::PacketTooLong { length: 4_000_014, limit: 4_000_013 })),
    ] {
        let (mut sender, mut receiver) = direction();
        let empty = sealed(&mut sender, &[], PacketKind::Genuine, &[]);
        assert_eq!(
            receiver.open_length(std::array::from_fn(|i| empty[i] ^ length.to_le_bytes()[i])),
            expected
        );
    }
}

#[cfg(feature = "alloc")]
#[test]
fn the_assembler_takes_bytes_split_anywhere_and_skips_decoys() {
    let (mut rng, (mut sender, receiver)) = (fastk1_testkit::Rng::new(1), direction());
    let (mut stream, mut expected) = (Vec::new(), Vec::new());
    for i in 0..500 {
        let (contents, is_decoy) = (rng.vec(i % 70), rng.below(3) == 0);
        let kind = if is_decoy { PacketKind::Decoy } else { PacketKind::Genuine };
        stream.extend(sealed(&mut sender, &contents, kind, &[]));
        expected.extend((!is_decoy).then_some(contents));
    }
    let (mut assembler, mut found, mut stream) =
        (fastk1_bip324::Assembler::new(receiver), Vec::new(), &stream[..]);
    while !stream.is_empty() {
        let longest = *rng.pick(&[2, 2, 2, 30, 300]);
        let mut piece = stream.split_off(..rng.below(longest).min(stream.len())).unwrap();
        while let Some(contents) = assembler.receive(&mut piece).unwrap() {
            found.push(contents.to_vec());
        }
        assert!(piece.is_empty());
    }
    assert_eq!(found, expected);
}
