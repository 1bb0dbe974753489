//! Two real blocks.

use crate::drawn;
use crate::vectors::{bytes, number};
use fastk1_testkit::block::{self, Kind};
use fastk1_testkit::vectors;
use fastk1_tx::{Block, Output, SighashType, Sighasher, Transaction, merkle_root};

const RAW: &str = "chain-bitcoin/mainnet-866342/raw.bin";

#[test]
fn block_866342_equals_the_peers_and_its_commitments_hold() {
    let Some(raw) = vectors::bytes(RAW) else { return };
    let (ours, peer) =
        (Block::from_bytes(&raw).unwrap(), bitcoin::consensus::deserialize::<bitcoin::Block>(&raw).unwrap());
    let header = ours.header();
    assert_eq!(header.hash().to_string(), peer.block_hash().to_string());
    assert_eq!(header.previous_hash().to_string(), peer.header.prev_blockhash.to_string());
    assert_eq!((header.version(), header.time()), (peer.header.version.to_consensus(), peer.header.time));
    assert_eq!((ours.height(), ours.transactions().len()), (Ok(866_342), 4864));
    assert_eq!((ours.check_merkle_root(), ours.check_witness_commitment()), (Ok(()), Ok(())));
    ours.transactions().zip(&peer.txdata).for_each(|(ours, peer)| drawn::assert_same(ours, peer));
}

#[test]
fn every_single_key_sighash_of_block_866342_equals_the_peers() {
    let (Some(raw), Some(peer)) = (vectors::bytes(RAW), block::load()) else { return };
    let Some(utxos) = vectors::json("chain-bitcoin/mainnet-866342/spent_utxos.json") else { return };
    let utxo = |entry: &fastk1_testkit::serde_json::Value| {
        (number(&entry["txout"]["value"]), bytes(&entry["txout"]["script_pubkey"]))
    };
    let utxos = Vec::from_iter(utxos.as_array().unwrap().iter().map(utxo));
    let mut utxos = utxos.iter().map(|(amount, script)| Output::new(*amount, script));
    let mut checks = peer.signatures.iter().peekable();
    for tx in Block::from_bytes(&raw).unwrap().transactions().skip(1) {
        let (txid, spent) = (tx.txid().to_string(), Vec::from_iter(utxos.by_ref().take(tx.inputs().len())));
        let mut sighasher = Sighasher::with_spent_outputs(tx, &spent).unwrap();
        for (i, input) in tx.inputs().enumerate() {
            let Some(check) = checks.next_if(|check| (&check.txid, check.input) == (&txid, i)) else {
                continue;
            };
            // The sighash type is the byte after the signature, which a `script_sig` holds after its length.
            let item = input.witness().next().unwrap_or_else(|| &input.script_sig()[1..]);
            let kind = SighashType::new(item.get(check.signature.len()).map_or(0, |&byte| byte.into()));
            let (script, amount) = (spent[i].script_pubkey(), spent[i].amount());
            let digest = match check.kind {
                Kind::P2pkh => sighasher.legacy(i, script, kind),
                Kind::P2wpkh => sighasher.p2wpkh(i, script.last_chunk().unwrap(), amount, kind),
                Kind::NestedP2wpkh => {
                    sighasher.p2wpkh(i, input.script_sig().last_chunk().unwrap(), amount, kind)
                }
                Kind::TaprootKeyPath => sighasher.taproot_key_path(i, input.witness().split_annex().0, kind),
            };
            assert_eq!(digest, Ok(check.sighash), "input {i} of {txid}");
        }
    }
    assert!(checks.next().is_none() && peer.signatures.len() > 7000);
}

#[test]
fn block_739990_has_the_ids_and_weights_that_bitcoin_core_reports() {
    let Some(block) = vectors::json("chain-bitcoin/mainnet-739990.json") else { return };
    let txids = block["tx"].as_array().unwrap().iter().map(|entry| {
        let raw = bytes(&entry["hex"]);
        let tx = Transaction::from_bytes(&raw).unwrap();
        assert_eq!(
            [tx.txid(), tx.wtxid()].map(|id| id.to_string()),
            ["txid", "hash"].map(|id| entry[id].as_str().unwrap())
        );
        assert_eq!(tx.weight(), entry["weight"]);
        tx.txid()
    });
    assert_eq!(merkle_root(txids).unwrap().to_string(), block["merkleroot"]);
}
