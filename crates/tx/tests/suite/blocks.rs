//! Blocks built for the purpose: their commitments, heights and faults.

use crate::drawn;
use bitcoin::{Network, OutPoint, TxOut, block::Version, consensus, hashes::Hash, script::Builder};
use fastk1_testkit::{Rng, hex};
use fastk1_tx::{Block, BlockError, Hash256, ParseError, merkle_root};

/// A block of `count` transactions, each with a witness, whose commitments the peer computed.
fn block(count: usize) -> bitcoin::Block {
    let (mut rng, mut block) = (Rng::new(1), bitcoin::constants::genesis_block(Network::Regtest));
    block.header.version = Version::TWO;
    block.txdata = (0..count).map(|_| drawn::transaction(&mut rng, 1, 1)).collect();
    block.txdata.iter_mut().for_each(|tx| tx.input[0].witness = vec![vec![9; 32]].into());
    block.txdata[0].input[0].previous_output = OutPoint::null();
    let commitment = bitcoin::Block::compute_witness_commitment(&block.witness_root().unwrap(), &[9; 32]);
    // Only the last commitment counts, and bytes may follow it.
    for stated in [[0; 32], commitment.to_byte_array()] {
        let script = hex::decode(&format!("6a24aa21a9ed{}00", hex::encode(stated)));
        block.txdata[0].output.push(TxOut { script_pubkey: script.into(), ..TxOut::NULL });
    }
    block.header.merkle_root = block.compute_merkle_root().unwrap();
    block
}

fn checks(block: &bitcoin::Block) -> (Result<(), BlockError>, Result<(), BlockError>) {
    let raw = consensus::serialize(block);
    let ours = Block::from_bytes(&raw).unwrap();
    (ours.check_merkle_root(), ours.check_witness_commitment())
}

#[test]
fn commitments_hold_for_every_number_of_transactions() {
    (1..=35).for_each(|count| assert_eq!(checks(&block(count)), (Ok(()), Ok(())), "{count}"));
    assert_eq!(merkle_root([]), None::<Hash256>);
}

#[test]
fn a_repeated_tail_keeps_the_root_and_is_refused() {
    for (count, tail) in [(3, 1), (6, 2), (12, 4), (5, 1)] {
        let mut block = block(count);
        block.txdata.extend_from_within(count - tail..);
        assert!(block.check_merkle_root());
        assert_eq!(checks(&block).0, Err(BlockError::RepeatedTransactions), "{count}");
    }
}

#[test]
fn each_change_breaks_the_commitment_that_covers_it() {
    let changed = |change: fn(&mut Vec<bitcoin::Transaction>)| {
        let mut block = block(4);
        change(&mut block.txdata);
        checks(&block)
    };
    let (root, witness) = (Err(BlockError::MerkleRoot), Err(BlockError::WitnessCommitment));
    assert_eq!(changed(|txs| txs.swap(1, 2)), (root, witness));
    assert_eq!(changed(|txs| txs[3].input[0].witness.push([])), (Ok(()), witness));
    assert_eq!(changed(|txs| txs[0].input[0].witness = vec![vec![8; 32]].into()), (Ok(()), witness));
    let reserved = (Ok(()), Err(BlockError::ReservedValue));
    assert_eq!(changed(|txs| txs[0].input[0].witness.push([])), reserved);
    assert_eq!(changed(|txs| txs[0].input[0].witness = vec![vec![9; 33]].into()), reserved);
    assert_eq!(changed(|txs| txs.iter_mut().for_each(|tx| tx.input[0].witness.clear())), reserved);
    let uncommitted = changed(|txs| {
        txs[0].output.clear();
        txs[..2].iter_mut().for_each(|tx| tx.input[0].witness.clear());
    });
    assert_eq!(uncommitted, (root, Err(BlockError::UncommittedWitness(2))));
}

#[test]
fn the_genesis_block_has_no_commitment_and_no_height() {
    let genesis = bitcoin::constants::genesis_block(Network::Bitcoin);
    assert_eq!(checks(&genesis), (Ok(()), Ok(())));
    assert_eq!(
        Block::from_bytes(&consensus::serialize(&genesis)).unwrap().height(),
        Err(BlockError::NoHeight)
    );
}

#[test]
fn a_height_is_read_only_in_its_shortest_form() {
    let height = |script: Vec<u8>| {
        let mut block = block(1);
        block.txdata[0].input[0].script_sig = script.into();
        Block::from_bytes(&consensus::serialize(&block)).unwrap().height()
    };
    for stated in (0..18).chain((7..31).flat_map(|bit| [(1 << bit) - 1, 1 << bit])).chain([u32::MAX >> 1]) {
        assert_eq!(height(Builder::new().push_int(stated.into()).push_int(7).into_bytes()), Ok(stated));
    }
    for script in ["", "4f", "0105", "0100", "0181", "021100", "0211", "0400000080", "050000008000", "4c0111"]
    {
        assert_eq!(height(hex::decode(script)), Err(BlockError::NoHeight), "{script}");
    }
}

#[test]
fn a_block_must_be_whole_and_start_with_a_coinbase() {
    let (mut block, read) = (block(2), |raw: &[u8]| Block::from_bytes(raw).map(drop));
    let raw = consensus::serialize(&block);
    assert!((0..raw.len()).all(|length| matches!(read(&raw[..length]), Err(ParseError::Truncated(_)))));
    assert_eq!(read(&[&raw[..], &[0]].concat()), Err(ParseError::TrailingBytes(raw.len())));
    for _ in 0..2 {
        block.txdata.remove(0);
        assert_eq!(read(&consensus::serialize(&block)), Err(ParseError::NoCoinbase));
    }
}
