//! Sealed packets that a stream has not yet taken.

use crate::assembler::KEPT_CAPACITY;
use crate::{PacketKind, Sender};
use alloc::vec::Vec;
use core::fmt;
use std::io;

/// A sealed packet has used up its nonce, so it must reach the peer whole. It waits here while writes fail or are
/// cancelled.
pub struct Outbox {
    sender: Sender,
    buffer: Vec<u8>,
    written: usize,
}

impl Outbox {
    pub fn new(sender: Sender) -> Self {
        Outbox { sender, buffer: Vec::new(), written: 0 }
    }

    pub fn push(&mut self, contents: &[u8], kind: PacketKind) -> io::Result<()> {
        let pushed = self.sender.append(&mut self.buffer, contents, kind, &[]);
        pushed.map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))
    }

    /// The bytes still to write, if there are any.
    pub fn pending(&mut self) -> Option<&[u8]> {
        if self.written < self.buffer.len() {
            return Some(&self.buffer[self.written..]);
        }
        self.buffer.clear();
        self.buffer.shrink_to(KEPT_CAPACITY);
        self.written = 0;
        None
    }

    /// Records the result of writing the pending bytes.
    pub fn advance(&mut self, result: io::Result<usize>) -> io::Result<()> {
        match result {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(count) => self.written += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

impl fmt::Debug for Outbox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outbox").finish_non_exhaustive()
    }
}
