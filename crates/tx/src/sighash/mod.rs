//! The digests that signatures sign, and what they share within one transaction.

mod kind;
mod legacy;
mod segwit;
mod taproot;

pub use kind::SighashType;

use crate::{Input, Inputs, Output, Outputs, SighashError, Transaction};
use fastk1_hash::{Sha256, sha256};

/// Computes the sighashes of one transaction.
///
/// Keep one for all of its inputs, and take them in rising order. Then the SegWit and Taproot digests together cost
/// time linear in the transaction's size: it hashes their shared parts once, on first use, and keeps its place in
/// the lists. Going back to an earlier input walks them from their start. A legacy digest covers the whole
/// transaction afresh, unless it is `ANYONECANPAY`.
#[derive(Clone, Debug)]
pub struct Sighasher<'a> {
    tx: Transaction<'a>,
    spent: &'a [Output<'a>],
    /// The inputs and outputs from the index last asked for.
    place: (Inputs<'a>, Outputs<'a>),
    lists: Option<Lists>,
    segwit: Option<Lists>,
    taproot: Option<taproot::Shared>,
}

/// A hash of each of the transaction's lists.
#[derive(Clone, Copy, Debug)]
struct Lists {
    outpoints: [u8; 32],
    sequences: [u8; 32],
    outputs: [u8; 32],
}

impl<'a> Sighasher<'a> {
    /// For legacy and SegWit v0 inputs. The transaction's own scripts and witnesses play no part.
    pub fn new(tx: Transaction<'a>) -> Self {
        let place = (tx.bare_inputs(), tx.outputs());
        Sighasher { tx, spent: &[], place, lists: None, segwit: None, taproot: None }
    }

    /// For Taproot inputs too, whose digests cover the output that each input spends.
    pub fn with_spent_outputs(tx: Transaction<'a>, spent: &'a [Output<'a>]) -> Result<Self, SighashError> {
        let sighasher = Sighasher { spent, ..Self::new(tx) };
        sighasher.check_spent().map(|()| sighasher)
    }

    fn check_spent(&self) -> Result<(), SighashError> {
        let (inputs, given) = (self.tx.inputs().len(), self.spent.len());
        if inputs == given { Ok(()) } else { Err(SighashError::SpentOutputs { inputs, given }) }
    }

    /// The input with this index, and the output with the same one.
    fn seek(&mut self, index: usize) -> Result<(Input<'a>, Option<Output<'a>>), SighashError> {
        let (count, (inputs, outputs)) = (self.tx.inputs().len(), &mut self.place);
        if index < count - inputs.len() {
            (*inputs, *outputs) = (self.tx.bare_inputs(), self.tx.outputs());
        }
        for _ in count - inputs.len()..index.min(count) {
            inputs.next();
            outputs.next();
        }
        Ok((inputs.clone().next().ok_or(SighashError::NoSuchInput(index))?, outputs.clone().next()))
    }

    /// The single SHA-256 of each list.
    fn lists(&mut self) -> Lists {
        *self.lists.get_or_insert_with(|| {
            let (mut outpoints, mut sequences) = (Sha256::new(), Sha256::new());
            for input in self.tx.bare_inputs() {
                outpoints.update(input.outpoint());
                sequences.update(&input.sequence().to_le_bytes());
            }
            let outputs = sha256(self.tx.outputs().0.bytes);
            Lists { outpoints: outpoints.finalize(), sequences: sequences.finalize(), outputs }
        })
    }
}

/// The single SHA-256 of one output.
fn output_hash(output: Output<'_>) -> [u8; 32] {
    let mut hasher = Sha256::new();
    output.put(&mut hasher);
    hasher.finalize()
}
