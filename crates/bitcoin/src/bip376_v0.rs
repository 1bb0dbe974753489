//! Spending a received silent payment, as the first, unnumbered draft of BIP-376 has it. **The draft may change.**
//!
//! 1. The wallet that found the payment calls [`set_tweak`], and needs no secret spend key.
//! 2. [`sign_psbt`](crate::sign_psbt) signs, with the master key, an account or the spend key itself.
//! 3. Anyone calls [`finalize`].
//!
//! The fields need version 2 of the [format](crate::format). Whoever sees the PSBT learns that the coin was paid to this
//! spend key.

use crate::psbt::{coin, is_final, slots::Slot};
use crate::unknown::{IN_SP_TWEAK, compressed, key, of_type};
use crate::{Error, PaymentError, PublicKey, SecretKey};
use alloc::vec::Vec;
use bitcoin::bip32::{ChildNumber, KeySource};
use bitcoin::{Psbt, Witness, psbt::Input};
use fastk1_keys::Parity;

const IN_SPEND_DERIVATION: u8 = 0x1f;

/// Marks an input as the spend of a silent payment with this [tweak](fastk1_bip352::Payment::tweak), once that is checked
/// against the spent output. The spend key is the one without a label; its origin is usually `m/352'/coin'/account'/0'/0`.
/// Without an origin, only the spend key itself can sign.
pub fn set_tweak(
    psbt: &mut Psbt,
    input: usize,
    tweak: &[u8; 32],
    spend_key: &PublicKey,
    origin: Option<&KeySource>,
) -> Result<(), Error> {
    let spent = fastk1_tx::Output::new(0, coin::spent_by(psbt, input)?.script_pubkey.as_bytes());
    if spent.taproot_key().and_then(|output| slot(spend_key, tweak, output)).is_none() {
        return Err(PaymentError::WrongTweak(input).into());
    }
    let (fingerprint, path) = origin.cloned().unwrap_or_default();
    let steps = path.into_iter().flat_map(|&step| u32::from(step).to_le_bytes());
    let origin = fingerprint.to_bytes().into_iter().chain(steps).collect();
    let map = &mut psbt.inputs[input].unknown;
    map.retain(|key, _| key.type_value != IN_SPEND_DERIVATION);
    map.insert(key(IN_SPEND_DERIVATION, &spend_key.to_bytes()), origin);
    map.insert(key(IN_SP_TWEAK, &[]), tweak.to_vec());
    Ok(())
}

/// Finalises every input that has a tweak, and returns their indices. Each must be signed.
///
/// The spent output stays, although the draft removes it: the fee and the other Taproot inputs need it.
pub fn finalize(psbt: &mut Psbt) -> Result<Vec<usize>, Error> {
    let mut witnesses = Vec::new();
    for (index, input) in psbt.inputs.iter().enumerate() {
        if read(index, input)?.tweak.is_some() && !is_final(input) {
            let signature = input.tap_key_sig.as_ref().ok_or(PaymentError::Unsigned(index))?;
            witnesses.push((index, Witness::p2tr_key_spend(signature)));
        }
    }
    let finalize = |(index, witness): (usize, Witness)| {
        let input = &mut psbt.inputs[index];
        let Input { non_witness_utxo, witness_utxo, proprietary, mut unknown, .. } = core::mem::take(input);
        unknown.retain(|key, _| !matches!(key.type_value, IN_SPEND_DERIVATION | IN_SP_TWEAK));
        let final_script_witness = Some(witness);
        *input = Input {
            non_witness_utxo,
            witness_utxo,
            final_script_witness,
            proprietary,
            unknown,
            ..Input::default()
        };
        index
    };
    Ok(witnesses.into_iter().map(finalize).collect())
}

/// An input's fields.
pub(crate) struct Fields<'a> {
    tweak: Option<&'a [u8; 32]>,
    pub spend_keys: Vec<(PublicKey, KeySource)>,
}

pub(crate) fn read(index: usize, input: &Input) -> Result<Fields<'_>, PaymentError> {
    let tweaks = of_type(&input.unknown, IN_SP_TWEAK)
        .map(|(data, tweak)| tweak.try_into().ok().filter(|_| data.is_empty()));
    let spend_keys = of_type(&input.unknown, IN_SPEND_DERIVATION).map(|(key, origin)| {
        let ([fingerprint, steps @ ..], []) = origin.as_chunks::<4>() else { return None };
        let path = steps.iter().map(|&step| ChildNumber::from(u32::from_le_bytes(step))).collect();
        Some((compressed(key)?, ((*fingerprint).into(), path)))
    });
    let fields = tweaks.collect::<Option<Vec<_>>>().zip(spend_keys.collect());
    let (tweaks, spend_keys) = fields.ok_or(PaymentError::MalformedTweak(index))?;
    Ok(Fields { tweak: tweaks.first().copied(), spend_keys })
}

/// The key path, if the input's tweak leads from this key to the output. From a spend key that the input names, it must.
pub(crate) fn key_path<'a>(
    index: usize,
    input: &Input,
    output: &[u8; 32],
    key: &PublicKey,
) -> Result<Option<Slot<'a>>, PaymentError> {
    let Fields { tweak, spend_keys } = read(index, input)?;
    let slot = tweak.and_then(|tweak| slot(key, tweak, output));
    let is_named = spend_keys.iter().any(|(named, _)| named == key);
    if slot.is_none() && is_named { Err(PaymentError::WrongTweak(index)) } else { Ok(slot) }
}

/// A signer adds its tweak to the key with an even y. For an odd one, −b − t signs for the same output as b + t.
fn slot<'a>(key: &PublicKey, tweak: &[u8; 32], output: &[u8; 32]) -> Option<Slot<'a>> {
    let ((even, parity), tweak) = (key.x_only(), SecretKey::from_bytes(tweak).ok()?);
    let tweak = *if parity == Parity::Even { tweak } else { tweak.negate() }.to_bytes().as_bytes();
    let (output_key, _) = even.add_tweak(&tweak).ok()?;
    (output_key.to_bytes() == *output).then_some(Slot::KeyPath { output_key, tweak: Some(tweak) })
}
