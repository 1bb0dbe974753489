//! A transaction's inputs.

use crate::reader::{List, Reader};
use crate::{Hash256, ParseError, Witness};

/// An input, with its witness.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input<'a> {
    outpoint: &'a [u8; 36],
    script_sig: &'a [u8],
    sequence: u32,
    witness: Witness<'a>,
}

impl<'a> Input<'a> {
    /// Reads all but the witness, which comes later in a transaction.
    pub(crate) fn read(reader: &mut Reader<'a>) -> Result<Self, ParseError> {
        let (outpoint, script_sig, sequence) = (reader.array()?, reader.bytes()?, reader.u32()?);
        Ok(Input { outpoint, script_sig, sequence, witness: Witness::default() })
    }

    /// The spent output's txid and index, as serialised.
    pub fn outpoint(&self) -> &'a [u8; 36] {
        self.outpoint
    }

    /// The txid of the spent output.
    pub fn spent_txid(&self) -> Hash256 {
        Hash256::from_bytes(&self.outpoint.as_chunks().0[0])
    }

    /// The index of the spent output in its transaction.
    pub fn spent_vout(&self) -> u32 {
        u32::from_le_bytes(self.outpoint.as_chunks().0[8])
    }

    /// The unlocking script, without its length.
    pub fn script_sig(&self) -> &'a [u8] {
        self.script_sig
    }

    /// The sequence number.
    pub fn sequence(&self) -> u32 {
        self.sequence
    }

    /// The witness, which is empty for a legacy input.
    pub fn witness(&self) -> Witness<'a> {
        self.witness.clone()
    }
}

/// An iterator over a transaction's inputs.
#[derive(Clone, Debug)]
pub struct Inputs<'a> {
    pub(crate) inputs: List<'a>,
    /// One for each input, or none.
    pub(crate) witnesses: List<'a>,
}

impl<'a> Iterator for Inputs<'a> {
    type Item = Input<'a>;

    fn next(&mut self) -> Option<Input<'a>> {
        let input = self.inputs.pop(Input::read)?;
        Some(Input { witness: self.witnesses.pop(Witness::read).unwrap_or_default(), ..input })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.inputs.count, Some(self.inputs.count))
    }
}

impl ExactSizeIterator for Inputs<'_> {}
