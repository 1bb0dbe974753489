//! BIP-370's flags, which say what may still be added to a transaction.

use crate::musig2;
use crate::unknown::{self, key};
use alloc::vec::Vec;
use bitcoin::{Psbt, ecdsa, psbt::Input, taproot};

pub const GLOBAL_MODIFIABLE: u8 = 0x06;

pub const INPUTS: u8 = 1;
pub const OUTPUTS: u8 = 2;
const HAS_SINGLE: u8 = 4;

/// Changes the flags, if the PSBT has them. One that has none is closed.
pub fn change(psbt: &mut Psbt, change: impl FnOnce(u8) -> u8) {
    if let Some([flags]) = psbt.unknown.get_mut(&key(GLOBAL_MODIFIABLE, &[])).map(Vec::as_mut_slice) {
        *flags = change(*flags);
    }
}

/// Brings the flags into line with the signatures.
pub fn update(psbt: &mut Psbt) {
    let kinds = Vec::from_iter(psbt.inputs.iter().flat_map(sighash_types));
    change(psbt, |flags| kinds.into_iter().fold(flags, after_signature));
}

fn after_signature(flags: u8, kind: u32) -> u8 {
    let flags = if kind & 0x80 == 0 { flags & !INPUTS } else { flags };
    match kind & 3 {
        2 => flags,
        3 => flags & !OUTPUTS | HAS_SINGLE,
        _ => flags & !OUTPUTS,
    }
}

/// The type of each signature in an input. In a final one, whatever looks like a signature counts.
fn sighash_types(input: &Input) -> Vec<u32> {
    let witness = input.final_script_witness.as_ref();
    let mut items = Vec::from_iter(witness.into_iter().flatten());
    items.pop_if(|_| witness.is_some_and(|witness| witness.taproot_annex().is_some()));
    let pushes = input.final_script_sig.iter().flat_map(|script| script.instructions().map_while(Result::ok));
    let pushes = Vec::from_iter(pushes);
    let pushes = pushes.iter().filter_map(|push| Some(push.push_bytes()?.as_bytes()));
    let ecdsa =
        items.iter().copied().chain(pushes).filter_map(|item| ecdsa::Signature::from_slice(item).ok());
    let ecdsa = ecdsa.chain(input.partial_sigs.values().copied());

    // A script path ends in its script and control block.
    let stack = if let [stack @ .., _, _] = &items[..] { stack } else { &items };
    let schnorr = stack.iter().filter_map(|item| taproot::Signature::from_slice(item).ok());
    let schnorr = schnorr.chain(input.tap_key_sig).chain(input.tap_script_sigs.values().copied());

    let partial = unknown::has(&input.unknown, musig2::IN_PARTIAL_SIGNATURE)
        .then(|| input.sighash_type.map_or(0, |kind| kind.to_u32()));
    let ecdsa = ecdsa.map(|signature| signature.sighash_type.to_u32());
    ecdsa.chain(schnorr.map(|signature| signature.sighash_type as u32)).chain(partial).collect()
}
