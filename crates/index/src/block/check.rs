//! Whether a spent output belongs to its input, as far as hashes can tell. Each rule follows from consensus, so no
//! valid block fails one. Only a signature would show a wrong Taproot key from an earlier block.

use super::spent::shorten;
use crate::hex::{Hex, Id};
use fastk1_bip352::Input;
use fastk1_hash::{hash160, sha256};
use fastk1_tx::Output;
use std::collections::HashMap;

/// The outputs of the block's earlier transactions.
pub type Created<'a> = HashMap<Id, &'a Vec<Output<'a>>>;

/// The one block in the chain that spends Taproot outputs without witnesses. Bitcoin Core excepts it too.
const BEFORE_TAPROOT: u32 = 692_261;

/// Whether the input lacks a witness that BIP-352 reads, without which its transaction would get no row or a wrong one.
pub fn lacks_witness(input: &Input<'_, &[u8]>, height: u32) -> bool {
    input.witness.is_empty()
        && match (input.prevout_script, input.script_sig) {
            ([0x51, 32, key @ ..], _) => key.len() == 32 && height != BEFORE_TAPROOT,
            ([0x00, 20, hash @ ..], _) | ([0xa9, 20, .., 0x87], [22, 0x00, 20, hash @ ..]) => {
                hash.len() == 20
            }
            _ => false,
        }
}

pub fn can_spend(input: &Input<'_, &[u8]>, created: &Created<'_>) -> bool {
    let Input { outpoint, script_sig, witness, prevout_script } = *input;
    if let Some(outputs) = created.get(&Hex(core::array::from_fn(|i| outpoint[31 - i]))) {
        let vout = u32::from_le_bytes(outpoint.as_chunks().0[8]);
        return outputs
            .get(vout as usize)
            .is_some_and(|output| shorten(output.script_pubkey()) == prevout_script);
    }
    if let Some((version, program)) = Output::new(0, prevout_script).witness_program() {
        return script_sig.is_empty()
            && match (version, witness) {
                (0, [_, key]) if program.len() == 20 => hash160(key) == program,
                (0, [.., script]) => sha256(script) == program,
                (0, []) => false,
                _ => true,
            };
    }
    match prevout_script {
        [0xa9, 20, hash @ .., 0x87] if hash.len() == 20 => {
            !script_sig.is_empty() && last_push(script_sig).is_none_or(|script| hash160(script) == hash)
        }
        [0x76, 0xa9, 20, hash @ .., 0x88, 0xac] if hash.len() == 20 => {
            let is_key = |bytes: &[u8]| matches!(bytes[0], 2..=7) && hash160(bytes) == hash;
            witness.is_empty() && [33, 65].iter().any(|&length| script_sig.windows(length).rev().any(is_key))
        }
        _ => witness.is_empty(),
    }
}

/// The data that a script pushes last, if its last opcode pushes data.
fn last_push(mut script: &[u8]) -> Option<&[u8]> {
    let mut last = None;
    while let Some(&opcode) = script.split_off_first() {
        let length = match opcode {
            0..=75 => Some(opcode.into()),
            76..=78 => {
                let digits = script.split_off(..1 << (opcode - 76))?;
                Some(digits.iter().rfold(0, |length, &digit| length << 8 | usize::from(digit)))
            }
            _ => None,
        };
        last = match length {
            Some(length) => Some(script.split_off(..length)?),
            None => None,
        };
    }
    last
}
