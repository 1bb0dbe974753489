//! The public key of each input, against which its share is proved.

use crate::silent::inputs::{Shown, all_shown, by_hash};
use crate::{Error, PaymentError, PublicKey, ToFastk1};
use alloc::vec::Vec;
use bitcoin::{Psbt, psbt};
use fastk1_bip352::InputKey;

/// Every public key that an input mentions, before or after it is finalised.
fn mentioned(input: &psbt::Input) -> impl Iterator<Item = PublicKey> {
    let listed = input.bip32_derivation.keys().chain(input.partial_sigs.keys().map(|key| &key.inner));
    let in_script =
        input.final_script_sig.as_ref().and_then(|script| script.redeem_script()).map(|last| last.as_bytes());
    let last_items =
        in_script.into_iter().chain(input.final_script_witness.as_ref().and_then(|witness| witness.last()));
    listed.map(ToFastk1::to_fastk1).chain(last_items.filter_map(|item| PublicKey::from_bytes(item).ok()))
}

pub fn public_keys(psbt: &Psbt) -> Result<Vec<InputKey<PublicKey>>, Error> {
    let keys =
        all_shown(psbt)?.into_iter().zip(&psbt.inputs).enumerate().map(
            |(index, (shown, input))| match shown {
                Shown::Taproot(key) => Ok(InputKey::Taproot(PublicKey::from(*key.as_point()))),
                Shown::Hash(hash) => mentioned(input)
                    .find_map(|key| by_hash(&hash, &key, key))
                    .ok_or(PaymentError::MissingKey(index).into()),
                Shown::Ineligible => Ok(InputKey::Ineligible),
            },
        );
    keys.collect()
}
