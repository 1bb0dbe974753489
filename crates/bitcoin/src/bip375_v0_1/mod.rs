//! Silent payments in PSBTs, as draft 0.1.1 of BIP-375 has them. **The draft may change.**
//!
//! 1. Whoever builds the transaction marks each payment with [`set_recipient`].
//! 2. Once the inputs are settled, each holder of their keys calls [`add_shares`]; a device's shares go in by
//!    [`insert_share`].
//! 3. Anyone calls [`compute_outputs`], which needs no secret.
//! 4. Each holder calls [`sign_psbt`](crate::sign_psbt), which runs [`verify`] first: a share or a proof that is
//!    missing or bad stops the payment.
//! 5. The last calls [`verify`], and only then finalises: `miniscript` drops an input's shares as it finalises.
//!
//! The fields lie in the `unknown` maps of a [`Psbt`], and an output whose script is still to be computed has an empty
//! one. The BIP allows them only in version 2, which `bitcoin` lacks: exchange them by [`serialize`] and
//! [`deserialize`].

mod fields;
mod keys;
mod shares;

pub use crate::format::FormatError;
#[doc(inline)]
pub use crate::format::v2::{deserialize, serialize};
pub use crate::{PaymentError, SpendingKeys};
pub use fastk1_bip352::{Address, EcdhShare};
pub use fields::{insert_share, set_recipient};
pub use shares::add_shares;

use crate::Error;
use crate::silent::{self, inputs};
use alloc::vec::Vec;
use bitcoin::{Psbt, ScriptBuf};
use fastk1_bip352::{InputKey, ShareSender};
use fastk1_keys::PublicKey;

/// Checks every share, and sets the script of every silent payment. The inputs and outputs must not change
/// afterwards; if they do, [`verify`] fails.
///
/// Outputs that share a scan key **change places** with each other, amounts and all, until their spend keys are in order.
/// Only then do the BIP's text and its validator give the same scripts. They stay put if a script was set before, or the
/// PSBT's flags say that its outputs are not modifiable.
pub fn compute_outputs(psbt: &mut Psbt) -> Result<(), Error> {
    let (scripts, recipients) = (scripts(psbt)?, fields::recipients(psbt)?);
    if scripts.is_empty() {
        return Ok(());
    }
    let is_new = scripts.iter().all(|(output, _)| script_of(psbt, *output).is_empty());
    scripts.into_iter().for_each(|(output, script)| psbt.unsigned_tx.output[output].script_pubkey = script);
    if is_new && !fields::has_fixed_outputs(psbt) {
        sort_outputs(psbt, recipients);
    }
    fields::freeze(psbt);
    Ok(())
}

/// Sorts each scan key's outputs within the places that they have.
fn sort_outputs(psbt: &mut Psbt, mut places: Vec<(Address, usize)>) {
    let output = |&(_, i): &(Address, usize)| (psbt.unsigned_tx.output[i].clone(), psbt.outputs[i].clone());
    let outputs = Vec::from_iter(sorted(&places).iter().map(output));
    places.sort_by_cached_key(|(address, _)| address.scan_key());
    for ((_, index), output) in places.into_iter().zip(outputs) {
        (psbt.unsigned_tx.output[index], psbt.outputs[index]) = output;
    }
}

fn sorted(recipients: &[(Address, usize)]) -> Vec<(Address, usize)> {
    let mut sorted = recipients.to_vec();
    sorted.sort_by_cached_key(|(address, _)| (address.scan_key(), address.spend_key()));
    sorted
}

/// Checks that each silent payment's script follows from proved shares. Call it before you extract the transaction
/// from a PSBT that others have touched. One with no silent payment passes.
pub fn verify(psbt: &Psbt) -> Result<(), Error> {
    let scripts = scripts(psbt)?;
    if let Some((output, _)) = scripts.iter().find(|(output, _)| script_of(psbt, *output).is_empty()) {
        return Err(PaymentError::MissingScript(*output).into());
    }
    if !scripts.is_empty() && fields::is_modifiable(psbt) {
        Err(PaymentError::Modifiable.into())
    } else {
        Ok(())
    }
}

fn script_of(psbt: &Psbt, output: usize) -> &ScriptBuf {
    &psbt.unsigned_tx.output[output].script_pubkey
}

/// The script of each silent payment, by its output's index. Those that the PSBT already has must agree.
///
/// Recipients that share a scan key are numbered in sorted order by the BIP's text, and in the order of the outputs
/// by its validator. They find their money either way, so both are accepted; new scripts follow the text.
fn scripts(psbt: &Psbt) -> Result<Vec<(usize, ScriptBuf)>, Error> {
    let by_output = fields::recipients(psbt)?;
    if by_output.is_empty() {
        return Ok(Vec::new());
    }
    let sender = proved_shares(psbt)?;
    let attempt = |recipients: &[(Address, usize)]| -> Result<Vec<(usize, ScriptBuf)>, Error> {
        let addresses: Vec<_> = recipients.iter().map(|(address, _)| *address).collect();
        let keys = sender.outputs(&addresses).map_err(|error| name_by_output(error, recipients))?;
        let scripts = recipients.iter().zip(keys).map(|(&(_, output), key)| {
            let script = silent::script(&key);
            let agrees = script_of(psbt, output).is_empty() || *script_of(psbt, output) == script;
            if agrees { Ok((output, script)) } else { Err(PaymentError::WrongScript(output).into()) }
        });
        scripts.collect()
    };
    attempt(&sorted(&by_output)).or_else(|error| attempt(&by_output).or(Err(error)))
}

/// Takes every share in the PSBT, or fails at the first that is not proved.
fn proved_shares(psbt: &Psbt) -> Result<ShareSender, Error> {
    let keys: Vec<InputKey<PublicKey>> = keys::public_keys(psbt)?;
    let mut sender = ShareSender::new(inputs::outpoints(psbt).zip(keys.iter().copied()))?;
    for share in fields::shares(psbt, None)? {
        sender.add_global_share(&share)?;
    }
    for (index, key) in keys.iter().enumerate() {
        let shares = fields::shares(psbt, Some(index))?;
        // The BIP passes over the shares of an input that is not eligible.
        if !matches!(key, InputKey::Ineligible) {
            shares.iter().try_for_each(|share| sender.add_input_share(index, share))?;
        }
    }
    Ok(sender)
}

/// Names a recipient by its output, instead of by its place in the list.
fn name_by_output(error: fastk1_bip352::Error, recipients: &[(Address, usize)]) -> Error {
    use fastk1_bip352::Error::{MissingShare, TooManyOutputs};
    Error::from(match error {
        MissingShare { input, recipient } => MissingShare { input, recipient: recipients[recipient].1 },
        TooManyOutputs(recipient) => TooManyOutputs(recipients[recipient].1),
        other => other,
    })
}
