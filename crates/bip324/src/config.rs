//! The choices that a handshake leaves to each end.

use crate::Error;
use crate::packet::DEFAULT_LIMIT;
use alloc::vec::Vec;

/// The most garbage that may follow a public key.
pub(crate) const MAX_GARBAGE: usize = 4095;

/// The network, and how a handshake shapes its traffic. One value can serve many connections.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    pub(crate) magic: [u8; 4],
    pub(crate) garbage: Option<usize>,
    pub(crate) decoys: Vec<u16>,
    pub(crate) limit: usize,
}

impl Config {
    /// For the network whose v1 messages start with `magic`. It sends a random amount of garbage and no decoys.
    pub fn new(magic: [u8; 4]) -> Self {
        Config { magic, garbage: None, decoys: Vec::new(), limit: DEFAULT_LIMIT }
    }

    /// [`new`](Self::new), for Bitcoin's main network.
    pub fn mainnet() -> Self {
        Self::new([0xf9, 0xbe, 0xb4, 0xd9])
    }

    /// Sends exactly this many bytes of garbage, from 0 to 4,095.
    pub fn garbage(self, length: usize) -> Result<Self, Error> {
        if length <= MAX_GARBAGE {
            Ok(Config { garbage: Some(length), ..self })
        } else {
            Err(Error::GarbageTooLong)
        }
    }

    /// Sends decoys with contents of these lengths before the version packet.
    #[must_use]
    pub fn decoys(self, lengths: &[u16]) -> Self {
        Config { decoys: lengths.to_vec(), ..self }
    }

    /// Sets the longest contents that are accepted, in the handshake and after it. The default is 4,000,013 bytes,
    /// Bitcoin's longest message.
    #[must_use]
    pub fn limit(self, limit: usize) -> Self {
        Config { limit, ..self }
    }
}
