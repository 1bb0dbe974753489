//! The original sighash: a copy of the transaction, with the parts that the type leaves out removed or blanked.

use super::kind::Covered;
use crate::hash::put_length;
use crate::{Input, Output, SighashError, SighashType, Sighasher};
use fastk1_hash::{Sha256, sha256};

const OP_CODESEPARATOR: u8 = 0xab;

impl Sighasher<'_> {
    /// The digest for an input that is not SegWit.
    ///
    /// `script_code` is the spent or redeem script, from just after the last `OP_CODESEPARATOR` that was executed.
    /// The separators that remain are left out here. A script interpreter must first remove the signature from it
    /// (`FindAndDelete`).
    ///
    /// With `SINGLE` and no output at this index, consensus makes the digest the number 1. **Never sign that**: the
    /// signature would spend every legacy output of the key.
    pub fn legacy(
        &mut self,
        index: usize,
        script_code: &[u8],
        kind: SighashType,
    ) -> Result<[u8; 32], SighashError> {
        let ((input, output), covered) = (self.seek(index)?, kind.outputs());
        let mut script_length = 0;
        for_each_kept(script_code, |operation| script_length += operation.len())?;
        if covered == Covered::Single && output.is_none() {
            return Ok(core::array::from_fn(|i| u8::from(i == 0)));
        }

        let put_other = |hasher: &mut Sha256, other: Input<'_>| {
            hasher.update(other.outpoint());
            put_length(hasher, 0);
            hasher.update(&if covered == Covered::All { other.sequence() } else { 0 }.to_le_bytes());
        };
        let mut others = self.tx.bare_inputs();
        let (before, count) = if kind.anyone_can_pay() { (0, 1) } else { (index, others.len()) };
        let mut hasher = Sha256::new().chain(&self.tx.version().to_le_bytes());
        put_length(&mut hasher, count);
        others.by_ref().take(before).for_each(|other| put_other(&mut hasher, other));
        hasher.update(input.outpoint());
        put_length(&mut hasher, script_length);
        for_each_kept(script_code, |operation| hasher.update(operation))?;
        hasher.update(&input.sequence().to_le_bytes());
        others.take(count - before).skip(1).for_each(|other| put_other(&mut hasher, other));

        match (covered, output) {
            (Covered::All, _) => {
                put_length(&mut hasher, self.tx.outputs().len());
                hasher.update(self.tx.outputs().0.bytes);
            }
            (Covered::Single, Some(output)) => {
                put_length(&mut hasher, index + 1);
                (0..index).for_each(|_| Output::new(u64::MAX, &[]).put(&mut hasher));
                output.put(&mut hasher);
            }
            _ => put_length(&mut hasher, 0),
        }
        hasher.update(&self.tx.lock_time().to_le_bytes());
        Ok(sha256(&hasher.chain(&kind.to_u32().to_le_bytes()).finalize()))
    }
}

/// Visits each operation of a script, with the data that it pushes, unless it is `OP_CODESEPARATOR`.
fn for_each_kept(script: &[u8], mut visit: impl FnMut(&[u8])) -> Result<(), SighashError> {
    let mut rest = script;
    while !rest.is_empty() {
        let length = match *rest {
            [length @ ..0x4c, ..] => 1 + u64::from(length),
            [0x4c, length, ..] => 2 + u64::from(length),
            [0x4d, a, b, ..] => 3 + u64::from(u16::from_le_bytes([a, b])),
            [0x4e, a, b, c, d, ..] => 5 + u64::from(u32::from_le_bytes([a, b, c, d])),
            // Even the push's length is cut short.
            [0x4c..=0x4e, ..] => u64::MAX,
            _ => 1,
        };
        let truncated = SighashError::TruncatedPush(script.len() - rest.len());
        let operation =
            usize::try_from(length).ok().and_then(|length| rest.split_off(..length)).ok_or(truncated)?;
        if operation != [OP_CODESEPARATOR] {
            visit(operation);
        }
    }
    Ok(())
}
