//! An input's witness.

use crate::ParseError;
use crate::reader::{List, Reader};

/// The first byte of a Taproot annex.
pub(crate) const ANNEX: u8 = 0x50;

/// A witness stack, as an iterator over its items from the bottom up. The default is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Witness<'a>(List<'a>);

impl<'a> Witness<'a> {
    /// Reads a witness that stands alone, as in a PSBT or a BIP-322 signature.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, ParseError> {
        Reader::whole(bytes, Self::read)
    }

    pub(crate) fn read(reader: &mut Reader<'a>) -> Result<Self, ParseError> {
        reader.list(Reader::bytes).map(Witness)
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.0.count == 0
    }

    /// The top item, and the stack below it.
    pub fn split_last(&self) -> Option<(&'a [u8], Self)> {
        let (count, mut top) = (self.0.count.checked_sub(1)?, self.clone());
        top.by_ref().take(count).for_each(drop);
        let bytes = &self.0.bytes[..self.0.bytes.len() - top.0.bytes.len()];
        Some((top.next()?, Witness(List { count, bytes })))
    }

    /// The annex, if there is one, and the stack without it (BIP-341). Only a Taproot input has an annex.
    pub fn split_annex(&self) -> (Option<&'a [u8]>, Self) {
        match self.split_last() {
            Some((annex @ [ANNEX, ..], below)) if !below.is_empty() => (Some(annex), below),
            _ => (None, self.clone()),
        }
    }
}

impl<'a> Iterator for Witness<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        self.0.pop(Reader::bytes)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.count, Some(self.0.count))
    }
}

impl ExactSizeIterator for Witness<'_> {}
