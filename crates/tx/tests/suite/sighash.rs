//! Each algorithm against the `bitcoin` crate's, for every type and in any order of inputs.

use crate::drawn;
use bitcoin::sighash::{Annex, Prevouts, SighashCache};
use bitcoin::{Amount, EcdsaSighashType, Script, TapLeafHash, TapSighashType, consensus, hashes::Hash};
use fastk1_testkit::{Rng, hex};
use fastk1_tx::{SighashError, SighashType, Sighasher, Transaction};

/// Calls `test` with one sighasher for each transaction, at inputs drawn at random.
fn for_drawn_inputs(
    seed: u64,
    mut test: impl FnMut(&mut Rng, &mut Sighasher<'_>, &bitcoin::Transaction, &[bitcoin::TxOut], usize),
) {
    let mut rng = Rng::new(seed);
    for (inputs, outputs) in (0..30).map(|i| (1 + i % 5, i % 6)).chain([(260, 256)]) {
        let peer = drawn::transaction(&mut rng, inputs, outputs);
        let (raw, spent) =
            (consensus::serialize(&peer), Vec::from_iter((0..inputs).map(|_| drawn::output(&mut rng))));
        let views = drawn::views(&spent);
        let mut ours = Sighasher::with_spent_outputs(Transaction::from_bytes(&raw).unwrap(), &views).unwrap();
        for _ in 0..60 {
            let index = inputs - 1 - rng.below(inputs.min(10));
            test(&mut rng, &mut ours, &peer, &spent, index);
        }
    }
}

#[test]
fn legacy_digests_equal_the_peers_for_any_type() {
    for_drawn_inputs(1, |rng, ours, peer, _, index| {
        let script = vec![0xac; drawn::bytes(rng).len()];
        let kind = rng.next_u64() as u32 & *rng.pick(&[0x83, 0xe3, 0xff, u32::MAX]);
        let expected =
            SighashCache::new(peer).legacy_signature_hash(index, Script::from_bytes(&script), kind);
        assert_eq!(
            ours.legacy(index, &script, SighashType::new(kind)),
            Ok(expected.unwrap().to_byte_array())
        );
    });
}

#[test]
fn segwit_digests_equal_the_peers() {
    for_drawn_inputs(2, |rng, ours, peer, _, index| {
        let (script, amount, kind) =
            (drawn::bytes(rng), rng.next_u64(), *rng.pick(&[1, 2, 3, 0x81, 0x82, 0x83]));
        let expected = SighashCache::new(peer).p2wsh_signature_hash(
            index,
            Script::from_bytes(&script),
            Amount::from_sat(amount),
            EcdsaSighashType::from_consensus(kind),
        );
        let found = ours.segwit_v0(index, &script, amount, SighashType::new(kind));
        assert_eq!(found, Ok(expected.unwrap().to_byte_array()));
    });
}

#[test]
fn taproot_digests_equal_the_peers_with_annexes_leaves_and_separators() {
    for_drawn_inputs(3, |rng, ours, peer, spent, index| {
        let byte = *rng.pick(&[0, 1, 2, 3, 0x81, 0x82, 0x83]);
        let annex = (rng.below(2) == 0).then(|| [vec![0x50], drawn::bytes(rng)].concat());
        let (annex, kind) = (annex.as_deref(), SighashType::new(byte.into()));
        let leaf = (rng.below(2) == 0).then(|| (rng.bytes(), *rng.pick(&[None, Some(0), Some(0x0102_0304)])));
        let expected = SighashCache::new(peer).taproot_signature_hash(
            index,
            &Prevouts::All(spent),
            annex.map(|annex| Annex::new(annex).unwrap()),
            leaf.map(|(hash, at)| (TapLeafHash::from_byte_array(hash), at.unwrap_or(u32::MAX))),
            TapSighashType::from_consensus_u8(byte).unwrap(),
        );
        let found = match leaf {
            Some((hash, at)) => ours.taproot_script_path(index, &hash, at, annex, kind),
            None => ours.taproot_key_path(index, annex, kind),
        };
        assert_eq!(
            found,
            expected.map(Hash::to_byte_array).map_err(|_| SighashError::NoMatchingOutput(index))
        );
    });
}

fn two_inputs_and_one_output() -> (bitcoin::Transaction, Vec<u8>) {
    let peer = drawn::transaction(&mut Rng::new(4), 2, 1);
    let raw = consensus::serialize(&peer);
    (peer, raw)
}

#[test]
fn legacy_drops_code_separators_but_not_pushed_bytes_that_look_like_them() {
    let (peer, raw) = two_inputs_and_one_output();
    let mut ours = Sighasher::new(Transaction::from_bytes(&raw).unwrap());
    let pushes = ["01ab", "4c02abab", "4d0100ab", "4e01000000ab", "00", "ac"];
    let without = hex::decode(&pushes.concat());
    let expected =
        SighashCache::new(&peer).legacy_signature_hash(1, Script::from_bytes(&without), 1).unwrap();
    let with = hex::decode(&format!("abab{}ab", pushes.join("ab")));
    assert_eq!(ours.legacy(1, &with, SighashType::ALL), Ok(expected.to_byte_array()));
    for cut in ["02ab", "4c", "4c01", "4d01", "4d0001ab", "4e010000", "4effffffffab"] {
        let script = hex::decode(&format!("ac{cut}"));
        assert_eq!(ours.legacy(1, &script, SighashType::ALL), Err(SighashError::TruncatedPush(1)), "{cut}");
    }
}

#[test]
fn legacy_single_without_its_output_is_the_number_one() {
    let (_, raw) = two_inputs_and_one_output();
    let mut ours = Sighasher::new(Transaction::from_bytes(&raw).unwrap());
    for kind in [SighashType::SINGLE, SighashType::SINGLE_ANYONECANPAY, SighashType::new(0x23)] {
        assert_eq!(ours.legacy(1, &[], kind), Ok(hex::array(&format!("01{}", "00".repeat(31)))));
        assert_ne!(ours.legacy(0, &[], kind), ours.legacy(1, &[], kind));
    }
}

#[test]
fn impossible_requests_are_refused_and_do_not_disturb_later_ones() {
    let (peer, raw) = two_inputs_and_one_output();
    let (tx, all) = (Transaction::from_bytes(&raw).unwrap(), SighashType::ALL);
    let spent = drawn::views(&peer.output).repeat(2);
    let too_few = |given| SighashError::SpentOutputs { inputs: 2, given };
    assert_eq!(Sighasher::new(tx).taproot_key_path(0, None, all), Err(too_few(0)));
    assert_eq!(Sighasher::with_spent_outputs(tx, &spent[..1]).unwrap_err(), too_few(1));

    let mut ours = Sighasher::with_spent_outputs(tx, &spent).unwrap();
    let before = ours.taproot_key_path(1, None, all).unwrap();
    for index in [2, 3, usize::MAX] {
        let results = [
            ours.legacy(index, &[], all),
            ours.segwit_v0(index, &[], 0, all),
            ours.taproot_key_path(index, None, all),
        ];
        assert_eq!(results, [Err(SighashError::NoSuchInput(index)); 3]);
    }
    for value in [4, 0x80, 0x84, 0x41, 0x101] {
        assert_eq!(
            ours.taproot_key_path(0, None, SighashType::new(value)),
            Err(SighashError::UndefinedType(value))
        );
    }
    for annex in [&[][..], &[0x51]] {
        assert_eq!(ours.taproot_key_path(0, Some(annex), all), Err(SighashError::AnnexPrefix));
    }
    assert_eq!(ours.taproot_key_path(1, None, all), Ok(before));
}
