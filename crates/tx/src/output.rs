//! A transaction's outputs.

use crate::ParseError;
use crate::hash::put_bytes;
use crate::reader::{List, Reader};
use fastk1_hash::Sha256;

/// An amount and the script that locks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Output<'a> {
    amount: u64,
    script_pubkey: &'a [u8],
}

impl<'a> Output<'a> {
    /// An output of this many satoshis, such as one that a transaction spends.
    pub fn new(amount: u64, script_pubkey: &'a [u8]) -> Self {
        Output { amount, script_pubkey }
    }

    pub(crate) fn read(reader: &mut Reader<'a>) -> Result<Self, ParseError> {
        Ok(Output::new(reader.u64()?, reader.bytes()?))
    }

    /// Appends the serialised output.
    pub(crate) fn put(&self, hasher: &mut Sha256) {
        hasher.update(&self.amount.to_le_bytes());
        put_bytes(hasher, self.script_pubkey);
    }

    /// The amount in satoshis, as stated: it is not checked against the supply.
    pub fn amount(&self) -> u64 {
        self.amount
    }

    /// The locking script, without its length.
    pub fn script_pubkey(&self) -> &'a [u8] {
        self.script_pubkey
    }

    /// The version, from 0 to 16, and the program of a native SegWit output (BIP-141).
    pub fn witness_program(&self) -> Option<(u8, &'a [u8])> {
        let [opcode @ (0 | 0x51..=0x60), length @ 2..=40, program @ ..] = self.script_pubkey else {
            return None;
        };
        (program.len() == usize::from(*length)).then_some((opcode.saturating_sub(0x50), program))
    }

    /// The output key of a Taproot output. It need not be on the curve.
    pub fn taproot_key(&self) -> Option<&'a [u8; 32]> {
        self.script_pubkey.strip_prefix(&[0x51, 32])?.try_into().ok()
    }
}

/// An iterator over a transaction's outputs.
#[derive(Clone, Debug)]
pub struct Outputs<'a>(pub(crate) List<'a>);

impl<'a> Iterator for Outputs<'a> {
    type Item = Output<'a>;

    fn next(&mut self) -> Option<Output<'a>> {
        self.0.pop(Output::read)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.count, Some(self.0.count))
    }
}

impl ExactSizeIterator for Outputs<'_> {}
