//! Packets from bytes that arrive split anywhere.

use crate::{Error, Receiver, TAG_LEN};
use alloc::vec::Vec;
use core::fmt;

/// The most memory that a connection keeps from one packet to the next.
pub(crate) const KEPT_CAPACITY: usize = 64 << 10;

/// Gathers a stream's bytes into packets, opens them, and skips the decoys.
///
/// Its buffer grows only as bytes arrive, so a length that a peer merely claims costs no memory. The contents of
/// packets are not wiped.
pub struct Assembler {
    pub(crate) receiver: Receiver,
    /// The next packet's associated data.
    pub(crate) associated: Vec<u8>,
    buffer: Vec<u8>,
    /// Where the contents end, if the buffer holds a packet that was given out, and otherwise 0.
    end: usize,
}

impl Assembler {
    /// Goes on from where the receiver is.
    pub fn new(receiver: Receiver) -> Self {
        Assembler { receiver, associated: Vec::new(), buffer: Vec::new(), end: 0 }
    }

    /// Takes bytes from the front of `input` until they complete a genuine packet, and gives its contents. `None`
    /// means that it took them all and needs more.
    pub fn receive(&mut self, input: &mut &[u8]) -> Result<Option<&[u8]>, Error> {
        if core::mem::take(&mut self.end) > 0 {
            self.buffer.clear();
            self.buffer.shrink_to(KEPT_CAPACITY);
        }
        loop {
            let rest = self.receiver.awaited_rest()?;
            if !fill(&mut self.buffer, rest.unwrap_or(3), input) {
                return Ok(None);
            }
            if rest.is_none() {
                self.receiver.open_length(self.buffer.as_chunks().0[0])?;
            } else if self
                .receiver
                .open_with(&mut self.buffer, &core::mem::take(&mut self.associated))?
                .is_some()
            {
                self.end = self.buffer.len() - TAG_LEN;
                return Ok(Some(self.contents()));
            }
            self.buffer.clear();
        }
    }

    /// The contents that `receive` has just given.
    pub(crate) fn contents(&self) -> &[u8] {
        &self.buffer[1..self.end]
    }
}

/// Moves bytes from `input` until the buffer has at least `length`, and says whether it has.
pub(crate) fn fill(buffer: &mut Vec<u8>, length: usize, input: &mut &[u8]) -> bool {
    let taken;
    (taken, *input) = input.split_at(length.saturating_sub(buffer.len()).min(input.len()));
    buffer.extend_from_slice(taken);
    buffer.len() >= length
}

impl fmt::Debug for Assembler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assembler").finish_non_exhaustive()
    }
}
