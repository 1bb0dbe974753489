//! The vectors of BIP-143 and BIP-341.

use fastk1_testkit::{hex, serde_json::Value, vectors};
use fastk1_tx::{Output, SighashType, Sighasher, Transaction};

pub fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().unwrap())
}

pub fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

#[test]
fn segwit_digests_are_bip143s() {
    let Some(cases) = vectors::json("bip143/vectors.json") else { return };
    assert_eq!(cases.as_array().unwrap().len(), 14);
    for case in cases.as_array().unwrap() {
        let (raw, kind) = (bytes(&case["tx"]), SighashType::new(number(&case["hash_type"]) as u32));
        let (index, amount) = (number(&case["input_index"]) as usize, number(&case["amount_sat"]));
        let mut sighasher = Sighasher::new(Transaction::from_bytes(&raw).unwrap());
        let digest = sighasher.segwit_v0(index, &bytes(&case["script_code"]), amount, kind);
        assert_eq!(digest.unwrap()[..], bytes(&case["sighash"]), "{}", case["name"]);
    }
}

#[test]
fn key_path_digests_are_bip341s_before_and_after_signing() {
    let Some(file) = vectors::json("bip341/wallet-test-vectors.json") else { return };
    let case = &file["keyPathSpending"][0];
    let utxos = case["given"]["utxosSpent"].as_array().unwrap();
    let scripts = Vec::from_iter(utxos.iter().map(|utxo| bytes(&utxo["scriptPubKey"])));
    let spent =
        utxos.iter().zip(&scripts).map(|(utxo, script)| Output::new(number(&utxo["amountSats"]), script));
    let (spent, spends) = (Vec::from_iter(spent), case["inputSpending"].as_array().unwrap());
    assert_eq!(spends.len(), 7);
    for raw in [&case["given"]["rawUnsignedTx"], &case["auxiliary"]["fullySignedTx"]].map(bytes) {
        let mut sighasher =
            Sighasher::with_spent_outputs(Transaction::from_bytes(&raw).unwrap(), &spent).unwrap();
        for spend in spends {
            let kind = SighashType::new(number(&spend["given"]["hashType"]) as u32);
            let digest =
                sighasher.taproot_key_path(number(&spend["given"]["txinIndex"]) as usize, None, kind);
            assert_eq!(digest.unwrap()[..], bytes(&spend["intermediary"]["sigHash"]));
        }
    }
}
