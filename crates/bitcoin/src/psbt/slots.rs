//! Where a key can sign an input. The scripts decide that; a PSBT's derivations only help to find the key.

use super::coin::{Coin, Lock};
use crate::Error;
use alloc::{borrow::Cow, vec::Vec};
use bitcoin::opcodes::all::OP_CODESEPARATOR;
use bitcoin::{PubkeyHash, Script, ScriptBuf, hashes::Hash, psbt, script::Instruction};
use fastk1_hash::hash160;
use fastk1_keys::{PublicKey, XOnlyPublicKey};
use fastk1_taproot::{ControlBlock, LeafVersion, leaf_hash, tweak_hash};

/// A place for one signature.
pub enum Slot<'a> {
    Ecdsa { script_code: Cow<'a, Script>, segwit: bool, compressed: bool },
    KeyPath { output_key: XOnlyPublicKey, tweak: Option<[u8; 32]> },
    Leaf([u8; 32]),
}

impl Slot<'_> {
    pub fn leaf(&self) -> Option<[u8; 32]> {
        if let Slot::Leaf(hash) = self { Some(*hash) } else { None }
    }
}

/// The key's slots. If the PSBT `claimed` the key for this input, it must also give what signing needs.
pub fn of_key<'a>(
    index: usize,
    input: &psbt::Input,
    coin: Option<&Coin<'a>>,
    key: &PublicKey,
    claimed: bool,
) -> Result<Vec<Slot<'a>>, Error> {
    let (script_code, segwit) = match coin.map(|coin| coin.lock) {
        Some(Lock::Legacy(script)) => (script.into(), false),
        Some(Lock::WitnessScript(script)) => (script.into(), true),
        Some(Lock::WitnessKey(hash)) => {
            (Cow::Owned(ScriptBuf::new_p2pkh(&PubkeyHash::from_byte_array(hash))), true)
        }
        Some(Lock::Taproot(output)) => {
            return with_leaves(
                index,
                input,
                &output,
                key.x_only().0,
                own_key_path(index, input, &output, key)?,
            );
        }
        Some(Lock::HiddenRedeem | Lock::HiddenWitness) if claimed => return Err(Error::MissingScript(index)),
        None if claimed => return Err(Error::MissingUtxo(index)),
        _ => return Ok(Vec::new()),
    };
    let mut slots = Vec::new();
    for (compressed, encoding) in [(true, &key.to_bytes()[..]), (false, &key.to_uncompressed())] {
        if uses(index, &script_code, encoding)? {
            slots.push(Slot::Ecdsa { script_code: script_code.clone(), segwit, compressed });
        }
    }
    Ok(slots)
}

/// The slots of a key that only BIP-341 tweaks.
pub fn taproot<'a>(
    index: usize,
    input: &psbt::Input,
    output: &[u8; 32],
    key: XOnlyPublicKey,
) -> Result<Vec<Slot<'a>>, Error> {
    with_leaves(index, input, output, key, key_path(input, output, key))
}

fn with_leaves<'a>(
    index: usize,
    input: &psbt::Input,
    output: &[u8; 32],
    key: XOnlyPublicKey,
    key_path: Option<Slot<'a>>,
) -> Result<Vec<Slot<'a>>, Error> {
    let mut slots = Vec::from_iter(key_path);
    if slots.is_empty()
        && input.tap_internal_key.is_some_and(|internal| internal.serialize() == key.to_bytes())
    {
        return Err(Error::ScriptMismatch(index));
    }
    for (control, (script, version)) in &input.tap_scripts {
        if version.to_consensus() == LeafVersion::TAPSCRIPT.to_u8() && uses(index, script, &key.to_bytes())? {
            let (control, script) = (control.serialize(), script.as_bytes());
            let commits = |control: ControlBlock<'_>| {
                control.leaf_version() == LeafVersion::TAPSCRIPT && control.verify(output, script).is_ok()
            };
            if !ControlBlock::from_bytes(&control).is_ok_and(commits) {
                return Err(Error::ScriptMismatch(index));
            }
            slots.push(Slot::Leaf(leaf_hash(LeafVersion::TAPSCRIPT, script)));
        }
    }
    Ok(slots)
}

/// The key path of a key that the signer holds, which may be a silent payment's spend key.
#[cfg_attr(not(feature = "experimental"), expect(unused_variables))]
pub fn own_key_path<'a>(
    index: usize,
    input: &psbt::Input,
    output: &[u8; 32],
    key: &PublicKey,
) -> Result<Option<Slot<'a>>, Error> {
    #[cfg(feature = "experimental")]
    if let Some(slot) = crate::bip376_v0::key_path(index, input, output, key)? {
        return Ok(Some(slot));
    }
    Ok(key_path(input, output, key.x_only().0))
}

/// The key path, if the key is the output's internal key; or the output key itself, as for a silent payment.
pub fn key_path<'a>(input: &psbt::Input, output: &[u8; 32], key: XOnlyPublicKey) -> Option<Slot<'a>> {
    if key.to_bytes() == *output {
        return Some(Slot::KeyPath { output_key: key, tweak: None });
    }
    let tweak = tweak_hash(&key, input.tap_merkle_root.map(Hash::to_byte_array).as_ref());
    let (output_key, _) = key.add_tweak(&tweak).ok()?;
    (output_key.to_bytes() == *output).then_some(Slot::KeyPath { output_key, tweak: Some(tweak) })
}

/// Whether a script pushes this key or its hash.
fn uses(index: usize, script: &Script, key: &[u8]) -> Result<bool, Error> {
    let (hash, mut used, mut separated) = (hash160(key), false, false);
    for instruction in script.instructions().map_while(Result::ok) {
        match instruction {
            Instruction::PushBytes(data) => used |= data.as_bytes() == key || data.as_bytes() == hash,
            Instruction::Op(opcode) => separated |= opcode == OP_CODESEPARATOR,
        }
    }
    if used && separated { Err(Error::CodeSeparator(index)) } else { Ok(used) }
}
