//! The signature checks of single-key inputs.

use super::{nested_p2wpkh, split_annex};
use crate::libsecp::{PublicKey, Signature, XOnlyKey};
use bitcoin::{
    EcdsaSighashType, Script, TapSighashType, Transaction, TxOut,
    hashes::Hash,
    sighash::{Annex, Prevouts, SighashCache},
};

/// How an input is spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// ECDSA in the `script_sig`.
    P2pkh,
    /// ECDSA in the witness.
    P2wpkh,
    /// P2WPKH inside P2SH.
    NestedP2wpkh,
    /// BIP-340, by the output key.
    TaprootKeyPath,
}

/// What a node passes to its curve library for one input.
#[derive(Clone, Debug)]
pub struct SignatureCheck {
    /// The transaction's id, as displayed.
    pub txid: String,
    /// The input's index in the transaction.
    pub input: usize,
    /// The kind of spend, which decides the scheme.
    pub kind: Kind,
    /// A SEC 1 key, or 32 bytes for Taproot.
    pub key: Vec<u8>,
    /// The signed digest.
    pub sighash: [u8; 32],
    /// DER, or 64 bytes for Taproot, without the sighash byte.
    pub signature: Vec<u8>,
}

impl SignatureCheck {
    /// Whether the scheme is BIP-340 rather than ECDSA.
    pub fn is_schnorr(&self) -> bool {
        self.kind == Kind::TaprootKeyPath
    }

    /// libsecp256k1's verdict from these bytes, by the consensus rule: lax DER, and high S allowed.
    pub fn libsecp_verdict(&self) -> bool {
        let verdict = || {
            Some(if self.is_schnorr() {
                let key = XOnlyKey::parse(self.key[..].try_into().ok()?)?;
                key.verify(&self.sighash, self.signature[..].try_into().ok()?)
            } else {
                let key = PublicKey::parse(&self.key)?;
                Signature::parse_der_lax(&self.signature)?.normalize().verify(&self.sighash, &key)
            })
        };
        verdict() == Some(true)
    }
}

/// The checks of a valid transaction. A single-key input that cannot be read panics rather than drop out.
pub(super) fn of(tx: &Transaction, prevouts: &[TxOut]) -> Vec<SignatureCheck> {
    let txid = tx.compute_txid().to_string();
    let mut cache = SighashCache::new(tx);
    let mut checks = Vec::new();
    for (input, (txin, prevout)) in tx.input.iter().zip(prevouts).enumerate() {
        let (script, witness) = (prevout.script_pubkey.as_script(), Vec::from_iter(&txin.witness));
        let nested = nested_p2wpkh(txin.script_sig.as_bytes()).filter(|_| script.is_p2sh());
        let (kind, key, signature, sighash) = if script.is_p2pkh() {
            let (key, der, flag) = ecdsa_stack(&pushes(&txin.script_sig));
            let sighash = cache.legacy_signature_hash(input, script, flag).expect("the input exists");
            (Kind::P2pkh, key, der, sighash.to_byte_array())
        } else if script.is_p2wpkh() || nested.is_some() {
            let (key, der, flag) = ecdsa_stack(&witness);
            let flag = EcdsaSighashType::from_standard(flag).expect("the sighash type is standard");
            let sighash = cache.p2wpkh_signature_hash(input, nested.unwrap_or(script), prevout.value, flag);
            let kind = if nested.is_some() { Kind::NestedP2wpkh } else { Kind::P2wpkh };
            (kind, key, der, sighash.expect("the script is P2WPKH").to_byte_array())
        } else if let (true, (&[signature], annex)) = (script.is_p2tr(), split_annex(&witness)) {
            let flag = TapSighashType::from_consensus_u8(signature.get(64).copied().unwrap_or(0));
            let flag = flag.expect("the sighash type is valid");
            let annex = annex.map(|annex| Annex::new(annex).expect("it has the annex's prefix"));
            let sighash = cache.taproot_signature_hash(input, &Prevouts::All(prevouts), annex, None, flag);
            let sighash = sighash.expect("each input has its prevout").to_byte_array();
            (Kind::TaprootKeyPath, &script.as_bytes()[2..], &signature[..64], sighash)
        } else {
            continue;
        };
        let (txid, key, signature) = (txid.clone(), key.to_vec(), signature.to_vec());
        checks.push(SignatureCheck { txid, input, kind, key, sighash, signature });
    }
    checks
}

/// The key, the DER signature and the sighash type at the top of a stack.
fn ecdsa_stack<'a>(stack: &[&'a [u8]]) -> (&'a [u8], &'a [u8], u32) {
    let [.., [der @ .., flag], key] = stack else { panic!("the stack lacks a signature and a key") };
    (key, der, u32::from(*flag))
}

fn pushes(script: &Script) -> Vec<&[u8]> {
    let instructions = script.instructions().map(|instruction| instruction.expect("the script is valid"));
    instructions
        .filter_map(|instruction| match instruction {
            bitcoin::script::Instruction::PushBytes(bytes) => Some(bytes.as_bytes()),
            bitcoin::script::Instruction::Op(_) => None,
        })
        .collect()
}
