//! Seeded transactions, and their comparison with ours.

use bitcoin::{Amount, OutPoint, Sequence, TxIn, TxOut, Txid, absolute, hashes::Hash, transaction};
use fastk1_testkit::Rng;
use fastk1_tx::{Output, Transaction};

/// Bytes whose length is often at the edge of a CompactSize's form.
pub fn bytes(rng: &mut Rng) -> Vec<u8> {
    let length = *rng.pick(&[0, 1, 2, 22, 34, 71, 252, 253, 254]);
    rng.vec(length)
}

pub fn output(rng: &mut Rng) -> TxOut {
    TxOut { value: Amount::from_sat(rng.next_u64()), script_pubkey: bytes(rng).into() }
}

pub fn transaction(rng: &mut Rng, inputs: usize, outputs: usize) -> bitcoin::Transaction {
    let most_items = rng.below(4);
    let input = |_| TxIn {
        previous_output: OutPoint::new(Txid::from_byte_array(rng.bytes()), rng.next_u64() as u32),
        script_sig: bytes(rng).into(),
        sequence: Sequence(rng.next_u64() as u32),
        witness: Vec::from_iter((0..rng.below(most_items + 1)).map(|_| bytes(rng))).into(),
    };
    bitcoin::Transaction {
        input: (0..inputs).map(input).collect(),
        output: (0..outputs).map(|_| output(rng)).collect(),
        version: transaction::Version(rng.next_u64() as i32),
        lock_time: absolute::LockTime::from_consensus(rng.next_u64() as u32),
    }
}

pub fn views(outputs: &[TxOut]) -> Vec<Output<'_>> {
    outputs.iter().map(|output| Output::new(output.value.to_sat(), output.script_pubkey.as_bytes())).collect()
}

#[track_caller]
pub fn assert_same(ours: Transaction<'_>, peer: &bitcoin::Transaction) {
    assert_eq!(ours.txid().to_string(), peer.compute_txid().to_string());
    assert_eq!(ours.wtxid().to_bytes(), peer.compute_wtxid().to_byte_array());
    assert_eq!(
        (ours.version(), ours.lock_time()),
        (peer.version.0 as u32, peer.lock_time.to_consensus_u32())
    );
    assert_eq!((ours.weight() as u64, ours.is_coinbase()), (peer.weight().to_wu(), peer.is_coinbase()));
    assert_eq!(ours.has_witness(), peer.input.iter().any(|input| !input.witness.is_empty()));
    assert_eq!((ours.inputs().len(), ours.inputs().count()), (peer.input.len(), peer.input.len()));
    for (ours, peer) in ours.inputs().zip(&peer.input) {
        assert_eq!(ours.outpoint()[..], bitcoin::consensus::serialize(&peer.previous_output));
        assert_eq!(ours.spent_txid().to_bytes(), peer.previous_output.txid.to_byte_array());
        assert_eq!((ours.spent_vout(), ours.sequence()), (peer.previous_output.vout, peer.sequence.0));
        assert_eq!(ours.script_sig(), peer.script_sig.as_bytes());
        assert!(ours.witness().eq(&peer.witness) && ours.witness().len() == peer.witness.len());
        assert_eq!(ours.witness().split_annex().0, peer.witness.taproot_annex());
    }
    assert_eq!(Vec::from_iter(ours.outputs()), views(&peer.output));
}
