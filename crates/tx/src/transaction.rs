//! Transactions, with or without witnesses (BIP-144).

use crate::reader::{List, Reader};
use crate::{Hash256, Input, Inputs, Output, Outputs, ParseError, Witness};
use core::fmt;

/// A well-formed transaction with at least one input, borrowed from its bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Transaction<'a> {
    bytes: &'a [u8],
    version: u32,
    /// The inputs and the outputs, with their counts.
    body: &'a [u8],
    inputs: List<'a>,
    outputs: List<'a>,
    witnesses: List<'a>,
    lock_time: u32,
}

impl<'a> Transaction<'a> {
    /// Reads a transaction that fills `bytes`. As in Bitcoin Core, each has only one encoding.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, ParseError> {
        Reader::whole(bytes, Self::read)
    }

    pub(crate) fn read(reader: &mut Reader<'a>) -> Result<Self, ParseError> {
        let (start, version) = (*reader, reader.u32()?);
        let marked = match reader.rest {
            [0, 1, ..] => reader.array::<2>().is_ok(),
            [0, 2..=0xff, ..] => return Err(ParseError::UnknownFlag(reader.offset() + 1)),
            _ => false,
        };
        let (body_start, inputs, outputs) = (*reader, reader.list(Input::read)?, reader.list(Output::read)?);
        if inputs.count == 0 {
            return Err(ParseError::NoInputs(start.offset()));
        }
        let (body, witnesses_start) = (reader.since(body_start), *reader);
        let count = if marked { inputs.count } else { 0 };
        (0..count).try_for_each(|_| Witness::read(reader).map(drop))?;
        let witnesses = List { count, bytes: reader.since(witnesses_start) };
        // Only an empty witness takes a single byte.
        if marked && witnesses.bytes.len() == count {
            return Err(ParseError::EmptyWitnesses(start.offset()));
        }
        let lock_time = reader.u32()?;
        Ok(Transaction { bytes: reader.since(start), version, body, inputs, outputs, witnesses, lock_time })
    }

    /// The serialised transaction.
    pub fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The version.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The lock time.
    pub fn lock_time(&self) -> u32 {
        self.lock_time
    }

    /// The inputs, in order.
    pub fn inputs(&self) -> Inputs<'a> {
        Inputs { inputs: self.inputs, witnesses: self.witnesses }
    }

    /// The inputs with empty witnesses, which are quicker to walk.
    pub(crate) fn bare_inputs(&self) -> Inputs<'a> {
        Inputs { inputs: self.inputs, witnesses: List::default() }
    }

    /// The outputs, in order.
    pub fn outputs(&self) -> Outputs<'a> {
        Outputs(self.outputs)
    }

    /// Whether any input has a witness.
    pub fn has_witness(&self) -> bool {
        self.witnesses.count > 0
    }

    /// Whether there is one input, and it spends nothing.
    pub fn is_coinbase(&self) -> bool {
        let is_null =
            |input: Input<'_>| (input.spent_txid(), input.spent_vout()) == (Hash256::ZERO, u32::MAX);
        self.inputs.count == 1 && self.bare_inputs().all(is_null)
    }

    /// Computes the id, which leaves the witnesses out.
    pub fn txid(&self) -> Hash256 {
        Hash256::of(&[&self.version.to_le_bytes(), self.body, &self.lock_time.to_le_bytes()])
    }

    /// Computes the id that covers the witnesses.
    pub fn wtxid(&self) -> Hash256 {
        Hash256::of(&[self.bytes])
    }

    /// The weight (BIP-141): four units for each byte, but one for a byte of the marker, the flag or a witness.
    pub fn weight(&self) -> usize {
        3 * (4 + self.body.len() + 4) + self.bytes.len()
    }
}

impl fmt::Debug for Transaction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Transaction({})", self.txid())
    }
}
