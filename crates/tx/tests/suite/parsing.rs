//! What is a transaction, and what is said of bytes that are not.

use crate::drawn;
use bitcoin::{Script, consensus};
use fastk1_testkit::{Rng, hex};
use fastk1_tx::{Hash256, MAX_SIZE, Output, ParseError, Transaction, Witness};

#[test]
fn views_equal_the_peers_transactions() {
    let mut rng = Rng::new(1);
    for (inputs, outputs) in (0..100).map(|i| (1 + i % 5, i % 4)).chain([(252, 253), (253, 252)]) {
        let mut peer = drawn::transaction(&mut rng, inputs, outputs);
        if inputs > 5 {
            peer.input[0].script_sig = rng.vec(0xffff + inputs % 2).into();
        }
        let raw = consensus::serialize(&peer);
        let ours = Transaction::from_bytes(&raw).unwrap();
        assert_eq!(ours.as_bytes(), raw);
        drawn::assert_same(ours, &peer);
    }
}

#[test]
fn damaged_bytes_are_accepted_only_where_the_peer_accepts_them() {
    let (mut rng, mut accepted) = (Rng::new(2), 0);
    for _ in 0..2000 {
        let mut raw = consensus::serialize(&drawn::transaction(&mut rng, 1, 1));
        let span = *rng.pick(&[8, 48, raw.len()]);
        raw[rng.below(span)] = *rng.pick(&[0, 1, 2, 0xfc, 0xfd, 0xfe, 0xff]);
        let peer =
            consensus::deserialize::<bitcoin::Transaction>(&raw).ok().filter(|tx| !tx.input.is_empty());
        let ours = Transaction::from_bytes(&raw).ok();
        assert_eq!(ours.is_some(), peer.is_some(), "{}", hex::encode(&raw));
        if let Some((ours, peer)) = ours.zip(peer) {
            drawn::assert_same(ours, &peer);
            accepted += 1;
        }
    }
    assert!((500..1900).contains(&accepted), "{accepted}");
}

#[test]
fn every_prefix_is_truncated() {
    let mut peer = drawn::transaction(&mut Rng::new(3), 3, 2);
    peer.input[1].witness.push([1; 300]);
    let raw = consensus::serialize(&peer);
    for length in 0..raw.len() {
        let result = Transaction::from_bytes(&raw[..length]);
        assert!(matches!(result, Err(ParseError::Truncated(at)) if at <= length), "{length}: {result:?}");
    }
}

#[test]
fn each_fault_is_named_with_its_place() {
    let (input, output) = ("11".repeat(36) + "00ffffffff", "00".repeat(9));
    let read =
        |middle: &str| Transaction::from_bytes(&hex::decode(&format!("02000000{middle}00000000"))).map(drop);
    assert_eq!(read(&format!("01{input}01{output}")), Ok(()));
    assert_eq!(read(&format!("000101{input}01{output}0100")), Ok(()));
    assert_eq!(read(&format!("000101{input}01{output}00")), Err(ParseError::EmptyWitnesses(0)));
    assert_eq!(read(&format!("000201{input}01{output}0100")), Err(ParseError::UnknownFlag(5)));
    assert_eq!(read(&format!("01{input}01{output}00")), Err(ParseError::TrailingBytes(60)));
    assert_eq!(read("0000"), Err(ParseError::NoInputs(0)));
    assert_eq!(read(&format!("00010001{output}")), Err(ParseError::NoInputs(0)));
    for count in ["fd0100", "fdfc00", "feffff0000", "ffffffffff00000000"] {
        assert_eq!(read(&format!("01{input}{count}{output}")), Err(ParseError::NonMinimalLength(46)));
    }
    for count in ["fdffff", "feffffffff", "ff0000000001000000", "ffffffffffffffffff"] {
        assert_eq!(read(&format!("01{input}{count}{output}")), Err(ParseError::Truncated(46)));
    }
    assert!(ParseError::Truncated(46).to_string().contains("byte 46"));
}

#[test]
fn the_largest_size_is_a_blocks() {
    let mut peer = drawn::transaction(&mut Rng::new(4), 1, 0);
    peer.input[0].witness = vec![vec![0; 100_000]].into();
    peer.input[0].witness = vec![vec![0; 100_000 + MAX_SIZE - peer.total_size()]].into();
    let mut raw = consensus::serialize(&peer);
    assert_eq!(Transaction::from_bytes(&raw).unwrap().as_bytes().len(), 4_000_000);
    raw.push(0);
    assert_eq!(Transaction::from_bytes(&raw), Err(ParseError::TooLarge(4_000_001)));
}

#[test]
fn an_annex_is_the_last_of_at_least_two_items() {
    let split = |text| {
        let bytes = hex::decode(text);
        let (annex, stack) = Witness::from_bytes(&bytes).unwrap().split_annex();
        (annex.map(hex::encode), Vec::from_iter(stack.map(hex::encode)))
    };
    assert_eq!(split("00"), (None, vec![]));
    assert_eq!(split("010150"), (None, vec!["50".into()]));
    assert_eq!(split("02015000"), (None, vec!["50".into(), "".into()]));
    assert_eq!(split("03010700025001"), (Some("5001".into()), vec!["07".into(), "".into()]));
}

#[test]
fn witness_programs_are_the_peers() {
    for (opcode, length, extra) in
        (0..=0xff).flat_map(|op| (0..=42).flat_map(move |n| [(op, n, 0), (op, n, 1)]))
    {
        let script = [vec![opcode, length], vec![7; usize::from(length) + extra]].concat();
        let (ours, peer) = (Output::new(0, &script), Script::from_bytes(&script));
        assert_eq!(ours.witness_program(), peer.witness_version().map(|v| (v.to_num(), &script[2..])));
        assert_eq!(ours.taproot_key(), peer.is_p2tr().then_some(&[7; 32]));
    }
}

#[test]
fn a_hash_is_displayed_in_reverse() {
    let bytes = Rng::new(5).bytes();
    let hash = Hash256::from_display_bytes(&bytes);
    assert_eq!((hash.to_string(), hash.to_display_bytes()), (hex::encode(bytes), bytes));
    assert!(hash.to_bytes().iter().eq(bytes.iter().rev()));
}
