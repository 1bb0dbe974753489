//! The sighash of SegWit version 0 (BIP-143). Its hash of each list is Taproot's, hashed once more.

use super::kind::Covered;
use super::{Lists, output_hash};
use crate::hash::put_bytes;
use crate::{SighashError, SighashType, Sighasher};
use fastk1_hash::{Sha256, sha256};

impl Sighasher<'_> {
    /// The digest for a P2WSH input, native or nested, that spends `amount` satoshis.
    ///
    /// `script_code` is the witness script, without its length, from just after the last `OP_CODESEPARATOR` that was
    /// executed.
    pub fn segwit_v0(
        &mut self,
        index: usize,
        script_code: &[u8],
        amount: u64,
        kind: SighashType,
    ) -> Result<[u8; 32], SighashError> {
        let ((input, output), lists) = (self.seek(index)?, self.lists());
        let lists = self.segwit.get_or_insert_with(|| Lists {
            outpoints: sha256(&lists.outpoints),
            sequences: sha256(&lists.sequences),
            outputs: sha256(&lists.outputs),
        });
        let (all_inputs, covered) = (!kind.anyone_can_pay(), kind.outputs());

        let mut hasher = Sha256::new().chain(&self.tx.version().to_le_bytes());
        hasher.update(if all_inputs { &lists.outpoints } else { &[0; 32] });
        hasher.update(if all_inputs && covered == Covered::All { &lists.sequences } else { &[0; 32] });
        hasher.update(input.outpoint());
        put_bytes(&mut hasher, script_code);
        hasher.update(&amount.to_le_bytes());
        hasher.update(&input.sequence().to_le_bytes());
        hasher.update(&match (covered, output) {
            (Covered::All, _) => lists.outputs,
            (Covered::Single, Some(output)) => sha256(&output_hash(output)),
            _ => [0; 32],
        });
        hasher.update(&self.tx.lock_time().to_le_bytes());
        Ok(sha256(&hasher.chain(&kind.to_u32().to_le_bytes()).finalize()))
    }

    /// The digest for a P2WPKH input, native or nested, that spends `amount` satoshis. `key_hash` is the witness
    /// program.
    pub fn p2wpkh(
        &mut self,
        index: usize,
        key_hash: &[u8; 20],
        amount: u64,
        kind: SighashType,
    ) -> Result<[u8; 32], SighashError> {
        // The script code is the key's P2PKH script.
        let mut script_code = [0; 25];
        script_code[..3].copy_from_slice(&[0x76, 0xa9, 20]);
        script_code[3..23].copy_from_slice(key_hash);
        script_code[23..].copy_from_slice(&[0x88, 0xac]);
        self.segwit_v0(index, &script_code, amount, kind)
    }
}
