//! A transaction as BIP-352 reads it. This reading shares no code with `fastk1-bip352`, which it checks.

use super::{nested_p2wpkh, split_annex};
use crate::{
    hex,
    libsecp::{PublicKey, silent_payments},
};
use bitcoin::{
    Script, consensus,
    hashes::{Hash, hash160},
};
use serde_json::Value;

/// The x of BIP-341's point H, whose discrete logarithm nobody knows.
const NUMS: &str = "50929b74c1a04954b78b4b6035e97a5e078a5a0f28ec96d547bfee9ace803ac0";

/// An input, with the script that it spends.
#[derive(Clone, Debug)]
pub struct Input {
    /// The txid and the index, as serialised.
    pub outpoint: [u8; 36],
    /// The unlocking script, without its length.
    pub script_sig: Vec<u8>,
    /// The witness's items.
    pub witness: Vec<Vec<u8>>,
    /// The spent output's script, without its length.
    pub prevout_script: Vec<u8>,
}

impl Input {
    /// Reads one `vin` entry of BIP-352's vectors.
    pub fn from_vector(vin: &Value) -> Self {
        let bytes = |value: &Value| hex::decode(value.as_str().expect("the field is hex"));
        let index = (vin["vout"].as_u64().expect("an input has an index") as u32).to_le_bytes();
        let outpoint = Vec::from_iter(bytes(&vin["txid"]).into_iter().rev().chain(index));
        Self {
            outpoint: outpoint.try_into().expect("a txid has 32 bytes"),
            script_sig: bytes(&vin["scriptSig"]),
            witness: match &bytes(&vin["txinwitness"])[..] {
                [] => Vec::new(),
                witness => consensus::deserialize(witness).expect("the bytes are a witness"),
            },
            prevout_script: bytes(&vin["prevout"]["scriptPubKey"]["hex"]),
        }
    }

    /// The compressed key that this input adds to the sum, if it is eligible. A Taproot key gets prefix 02.
    pub fn eligible_key(&self) -> Option<[u8; 33]> {
        let script = Script::from_bytes(&self.prevout_script);
        let key = if script.is_p2pkh() {
            // Anyone can pad a `script_sig`, so the key is known by its hash and not by its place.
            let is_key = |bytes: &&[u8]| hash160::Hash::hash(bytes)[..] == self.prevout_script[3..23];
            self.script_sig.windows(33).rev().find(is_key)?.to_vec()
        } else if script.is_p2wpkh() || script.is_p2sh() && nested_p2wpkh(&self.script_sig).is_some() {
            self.witness.last()?.clone()
        } else if script.is_p2tr() {
            match split_annex(&self.witness).0 {
                [] => return None,
                [_, .., control] if control.get(1..33) == Some(&hex::decode(NUMS)) => return None,
                _ => [&[2], &self.prevout_script[2..]].concat(),
            }
        } else {
            return None;
        };
        key.try_into().ok().filter(|key: &[u8; 33]| matches!(key[0], 2 | 3))
    }

    fn spends_future_segwit(&self) -> bool {
        Script::from_bytes(&self.prevout_script).witness_version().is_some_and(|version| version.to_num() > 1)
    }
}

/// What a scanner needs of a transaction.
#[derive(Clone, Debug)]
pub struct Transaction {
    /// The id, as displayed.
    pub txid: String,
    /// Every input, eligible or not.
    pub inputs: Vec<Input>,
    /// The x-only key of each Taproot output.
    pub taproot_outputs: Vec<[u8; 32]>,
}

impl Transaction {
    /// Reads a serialised transaction, given the script that each input spends.
    pub fn decode(raw: &[u8], prevout_scripts: &[Vec<u8>]) -> Self {
        Self::new(&consensus::deserialize(raw).expect("the bytes are a transaction"), prevout_scripts)
    }

    pub(super) fn new(tx: &bitcoin::Transaction, prevout_scripts: &[Vec<u8>]) -> Self {
        assert_eq!(tx.input.len(), prevout_scripts.len(), "each input needs its prevout");
        let inputs = tx.input.iter().zip(prevout_scripts).map(|(input, script)| Input {
            outpoint: consensus::serialize(&input.previous_output).try_into().expect("it has 36 bytes"),
            script_sig: input.script_sig.to_bytes(),
            witness: input.witness.to_vec(),
            prevout_script: script.clone(),
        });
        let taproot = tx.output.iter().map(|output| &output.script_pubkey).filter(|script| script.is_p2tr());
        Self {
            txid: tx.compute_txid().to_string(),
            inputs: inputs.collect(),
            taproot_outputs: taproot.filter_map(|script| script.as_bytes().last_chunk().copied()).collect(),
        }
    }

    /// The eligible inputs' keys. There are none if the transaction has no Taproot output, or spends a segwit
    /// version above 1.
    pub fn input_keys(&self) -> Vec<[u8; 33]> {
        if self.taproot_outputs.is_empty() || self.inputs.iter().any(Input::spends_future_segwit) {
            return Vec::new();
        }
        self.inputs.iter().filter_map(Input::eligible_key).collect()
    }

    /// The least outpoint by its serialised bytes, over all inputs.
    pub fn smallest_outpoint(&self) -> [u8; 36] {
        self.inputs.iter().map(|input| input.outpoint).min().expect("a transaction has an input")
    }

    /// input_hash·A by libsecp256k1, or `None` if a scanner skips the transaction.
    pub fn libsecp_tweak(&self) -> Option<PublicKey> {
        silent_payments::tweak(&self.input_keys(), &self.smallest_outpoint())
    }
}
