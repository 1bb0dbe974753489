//! The key that the recipient will read from each input, worked out before the input is signed.
//!
//! A wrong answer loses the payment, so nothing is taken on the PSBT's word: a key must have the spent hash, and an
//! input counts as ineligible only where its output commits to that.

use crate::psbt::coin::{self, Coin, Lock};
use crate::psbt::slots;
use crate::unknown::{OUT_SP_INFO, has};
use crate::{Error, ToFastk1};
use alloc::vec::Vec;
use bitcoin::{Psbt, psbt};
use fastk1_bip352::InputKey;
use fastk1_hash::hash160;
use fastk1_keys::{PublicKey, XOnlyPublicKey};
use fastk1_taproot::{ControlBlock, UNSPENDABLE_KEY};

/// What a spent output shows of its key.
#[derive(Clone, Copy)]
pub enum Shown {
    Taproot(XOnlyPublicKey),
    Hash([u8; 20]),
    Ineligible,
}

pub fn outpoints(psbt: &Psbt) -> impl Iterator<Item = [u8; 36]> {
    let bytes =
        psbt.unsigned_tx.input.iter().map(|txin| bitcoin::consensus::serialize(&txin.previous_output));
    bytes.map(|bytes| bytes.try_into().expect("an outpoint takes 36 bytes"))
}

pub fn all_shown(psbt: &Psbt) -> Result<Vec<Shown>, Error> {
    // BIP-375 allows only `ALL`. BIP-352 also has Taproot's default, which covers the same.
    let is_bip375 = psbt.outputs.iter().any(|output| has(&output.unknown, OUT_SP_INFO));
    let is_refused = |&value: &u32| value > 1 || (value == 0 && is_bip375);
    let coins = coin::all(psbt)?.into_iter().zip(&psbt.inputs).enumerate();
    let all = coins.map(|(index, (coin, input))| {
        let coin = coin.ok_or(Error::MissingUtxo(index))?;
        match input.sighash_type.map(|kind| kind.to_u32()).filter(is_refused) {
            Some(value) => Err(Error::SighashType { input: index, value }),
            None => shown(index, input, &coin),
        }
    });
    all.collect()
}

fn shown(index: usize, input: &psbt::Input, coin: &Coin<'_>) -> Result<Shown, Error> {
    let output = coin.output();
    Ok(match (coin.lock, output.script_pubkey()) {
        _ if matches!(output.witness_program(), Some((2.., _))) => {
            return Err(fastk1_bip352::Error::FutureSegwitInput(index).into());
        }
        (Lock::Taproot(key), _) if has_unspendable_key(input, &key) => Shown::Ineligible,
        (Lock::Taproot(key), _) => {
            Shown::Taproot(XOnlyPublicKey::from_bytes(&key).or(Err(Error::ScriptMismatch(index)))?)
        }
        (Lock::WitnessKey(hash), _) => Shown::Hash(hash),
        (_, [0x76, 0xa9, 20, hash @ .., 0x88, 0xac]) => {
            hash.try_into().map_or(Shown::Ineligible, Shown::Hash)
        }
        (Lock::HiddenRedeem, _) => return Err(Error::MissingScript(index)),
        _ => Shown::Ineligible,
    })
}

/// Whether the PSBT proves that a Taproot output's internal key is BIP-341's point H.
fn has_unspendable_key(input: &psbt::Input, output: &[u8; 32]) -> bool {
    let by_leaf = |script: &[u8], control: &[u8]| {
        ControlBlock::from_bytes(control).is_ok_and(|control| {
            *control.internal_key() == UNSPENDABLE_KEY && control.verify(output, script).is_ok()
        })
    };
    let witness = input.final_script_witness.as_ref();
    let mut last = Vec::from_iter(witness.into_iter().flatten());
    last.pop_if(|_| witness.is_some_and(|witness| witness.taproot_annex().is_some()));
    let h = input.tap_internal_key.filter(|key| key.serialize() == UNSPENDABLE_KEY);
    h.is_some_and(|h| slots::key_path(input, output, h.to_fastk1()).is_some())
        || input
            .tap_scripts
            .iter()
            .any(|(control, (script, _))| by_leaf(script.as_bytes(), &control.serialize()))
        || matches!(last[..], [.., script, control] if by_leaf(script, control))
}

/// How a key takes part, if it has this hash in either form. Only a compressed one is eligible.
pub fn by_hash<K>(hash: &[u8; 20], public: &PublicKey, key: K) -> Option<InputKey<K>> {
    if hash160(&public.to_bytes()) == *hash {
        return Some(InputKey::Compressed(key));
    }
    (hash160(&public.to_uncompressed()) == *hash).then_some(InputKey::Ineligible)
}
