//! What an input spends, as far as the PSBT shows it.

use crate::Error;
use alloc::vec::Vec;
use bitcoin::{OutPoint, Psbt, Script, ScriptBuf, TxOut, psbt};
use fastk1_hash::{hash160, sha256};
use fastk1_tx::Output;

/// A spent output, and its lock behind any script hashes.
pub struct Coin<'a> {
    utxo: &'a TxOut,
    pub lock: Lock<'a>,
}

#[derive(Clone, Copy)]
pub enum Lock<'a> {
    /// A bare script, or a redeem script that is no witness program.
    Legacy(&'a Script),
    /// P2WPKH, native or nested, with the key's hash.
    WitnessKey([u8; 20]),
    /// P2WSH, native or nested.
    WitnessScript(&'a Script),
    /// With the output key.
    Taproot([u8; 32]),
    /// P2SH, whose script is not given.
    HiddenRedeem,
    /// P2WSH, whose script is not given.
    HiddenWitness,
    /// A witness program to which no standard gives a signature.
    Undefined,
}

impl<'a> Coin<'a> {
    pub fn output(&self) -> Output<'a> {
        Output::new(self.utxo.value.to_sat(), self.utxo.script_pubkey.as_bytes())
    }
}

/// Each input's coin, if it is given. Whatever contradicts an outpoint or a script's hash is an error.
pub fn all(psbt: &Psbt) -> Result<Vec<Option<Coin<'_>>>, Error> {
    let tx = &psbt.unsigned_tx;
    if !super::has_every_map(psbt) {
        return Err(Error::MapCount);
    }
    let coins = psbt.inputs.iter().zip(&tx.input).enumerate().map(|(index, (input, txin))| {
        #[cfg(feature = "experimental")]
        crate::bip376_v0::read(index, input)?;
        let Some(utxo) = utxo(index, input, txin.previous_output)? else { return Ok(None) };
        Ok(Some(Coin { utxo, lock: lock(input, &utxo.script_pubkey).ok_or(Error::ScriptMismatch(index))? }))
    });
    coins.collect()
}

/// The output that one input spends.
pub fn spent_by(psbt: &Psbt, index: usize) -> Result<&TxOut, Error> {
    let (input, txin) =
        psbt.inputs.get(index).zip(psbt.unsigned_tx.input.get(index)).ok_or(Error::NoSuchInput(index))?;
    utxo(index, input, txin.previous_output)?.ok_or(Error::MissingUtxo(index))
}

fn utxo(index: usize, input: &psbt::Input, outpoint: OutPoint) -> Result<Option<&TxOut>, Error> {
    let stated = input.witness_utxo.as_ref();
    let Some(previous) = &input.non_witness_utxo else { return Ok(stated) };
    match previous.output.get(outpoint.vout as usize) {
        Some(utxo)
            if previous.compute_txid() == outpoint.txid && stated.is_none_or(|stated| stated == utxo) =>
        {
            Ok(Some(utxo))
        }
        _ => Err(Error::UtxoMismatch(index)),
    }
}

/// `None` if a script does not have its hash.
fn lock<'a>(input: &'a psbt::Input, mut script: &'a Script) -> Option<Lock<'a>> {
    if let Some(key) = Output::new(0, script.as_bytes()).taproot_key() {
        return Some(Lock::Taproot(*key));
    }
    if script.is_p2sh() {
        // A finaliser moves the redeem script to the end of the `script_sig`.
        let in_final = || input.final_script_sig.as_ref().and_then(|script_sig| script_sig.redeem_script());
        let Some(redeem) = input.redeem_script.as_deref().or_else(in_final) else {
            return Some(Lock::HiddenRedeem);
        };
        script = (hash160(redeem.as_bytes()) == script.as_bytes()[2..22]).then_some(redeem)?;
    }
    match Output::new(0, script.as_bytes()).witness_program() {
        None => Some(Lock::Legacy(script)),
        Some((0, hash)) if hash.len() == 20 => hash.try_into().ok().map(Lock::WitnessKey),
        Some((0, hash)) if hash.len() == 32 => {
            match input.witness_script.as_ref().map(ScriptBuf::as_script) {
                Some(script) => (sha256(script.as_bytes()) == hash).then_some(Lock::WitnessScript(script)),
                None => Some(Lock::HiddenWitness),
            }
        }
        Some(_) => Some(Lock::Undefined),
    }
}
