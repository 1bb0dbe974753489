//! BIP-375's fields, in the `unknown` maps.

use super::{Address, EcdhShare, PaymentError};
use crate::Error;
use crate::modifiable::{GLOBAL_MODIFIABLE, INPUTS, OUTPUTS};
use crate::unknown::{OUT_SP_INFO, compressed, key, of_type};
use alloc::{vec, vec::Vec};
use bitcoin::{Psbt, ScriptBuf};
use fastk1_bip352::Network;

const OUT_SP_LABEL: u8 = 0x0a;

/// The types of a share's field and of its proof's, for an input or the global map.
fn share_types(input: Option<usize>) -> [u8; 2] {
    if input.is_some() { [0x1d, 0x1e] } else { [0x07, 0x08] }
}

/// Makes an output a silent payment to this address, and drops its script and label. A PSBT records no network, so
/// check the address's first.
///
/// **Anyone can spend an empty script.** Until [`compute_outputs`](super::compute_outputs) has run, give the PSBT to no
/// signer that lacks BIP-375, such as `Psbt::sign`.
pub fn set_recipient(psbt: &mut Psbt, output: usize, address: &Address) -> Result<(), Error> {
    let both = psbt.outputs.get_mut(output).zip(psbt.unsigned_tx.output.get_mut(output));
    let (map, txout) = both.ok_or(PaymentError::NoSuchMap(output))?;
    let keys = [address.scan_key(), address.spend_key()].map(|key| key.to_bytes());
    map.unknown.insert(key(OUT_SP_INFO, &[]), keys.concat());
    // A label would go on calling the output change.
    map.unknown.remove(&key(OUT_SP_LABEL, &[]));
    txout.script_pubkey = ScriptBuf::new();
    Ok(())
}

/// Each silent payment's address and output, in order.
pub fn recipients(psbt: &Psbt) -> Result<Vec<(Address, usize)>, Error> {
    let mut recipients = Vec::new();
    for (index, output) in psbt.outputs.iter().enumerate() {
        let [info, label] =
            [OUT_SP_INFO, OUT_SP_LABEL].map(|kind| Vec::from_iter(of_type(&output.unknown, kind)));
        let keys = match (&info[..], &label[..]) {
            ([], []) => continue,
            ([([], keys)], [] | [([], [_, _, _, _])]) => keys.split_at_checked(33),
            _ => None,
        };
        let keys = keys.and_then(|(scan, spend)| compressed(scan).zip(compressed(spend)));
        let (scan, spend) = keys.ok_or(PaymentError::MalformedRecipient(index))?;
        // The network plays no part in an output.
        recipients.push((Address::new(Network::Mainnet, scan, spend), index));
    }
    Ok(recipients)
}

/// Stores a share that was made elsewhere: one input's, or with `None` that of all. Its proof is checked when the
/// outputs are computed.
pub fn insert_share(psbt: &mut Psbt, input: Option<usize>, share: &EcdhShare) -> Result<(), Error> {
    let map = match input {
        Some(index) => &mut psbt.inputs.get_mut(index).ok_or(PaymentError::NoSuchMap(index))?.unknown,
        None => &mut psbt.unknown,
    };
    let [point, proof] = share_types(input).map(|kind| key(kind, &share.scan_key().to_bytes()));
    map.extend([(point, share.point().to_bytes().to_vec()), (proof, share.proof().to_vec())]);
    Ok(())
}

/// The shares of an input that exists, or of the global map. They are not proved yet.
pub fn shares(psbt: &Psbt, input: Option<usize>) -> Result<Vec<EcdhShare>, PaymentError> {
    let (map, [points, proofs]) =
        (input.map_or(&psbt.unknown, |i| &psbt.inputs[i].unknown), share_types(input));
    let shares = of_type(map, points).map(|(scan_key, point)| {
        let proof = map.get(&key(proofs, scan_key)).ok_or(PaymentError::MissingProof(input))?;
        let parse = || {
            Some(EcdhShare::from_parts(compressed(scan_key)?, compressed(point)?, proof[..].try_into().ok()?))
        };
        parse().ok_or(PaymentError::MalformedShare(input))
    });
    shares.collect()
}

pub fn is_modifiable(psbt: &Psbt) -> bool {
    of_type(&psbt.unknown, GLOBAL_MODIFIABLE)
        .any(|(_, flags)| !matches!(flags, [flags] if flags & (INPUTS | OUTPUTS) == 0))
}

/// Whether the PSBT says in so many words that its outputs must stay as they are.
pub fn has_fixed_outputs(psbt: &Psbt) -> bool {
    of_type(&psbt.unknown, GLOBAL_MODIFIABLE)
        .any(|(_, flags)| !matches!(flags, [flags] if flags & OUTPUTS != 0))
}

/// Declares that no input or output may be added.
pub fn freeze(psbt: &mut Psbt) {
    let flags = psbt.unknown.entry(key(GLOBAL_MODIFIABLE, &[])).or_default();
    *flags = vec![flags.first().map_or(0, |flags| flags & !(INPUTS | OUTPUTS))];
}
