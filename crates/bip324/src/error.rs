//! What can go wrong on a connection.

use core::fmt;

/// Why a handshake, a packet or a message is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The peer speaks the unencrypted v1 protocol. Nothing was sent to it, and exactly 16 bytes were taken from it:
    /// the network's magic and the padded command `version`. The caller may go on in v1.
    V1Peer,
    /// The peer speaks v1, on the network with this magic.
    OtherNetwork([u8; 4]),
    /// There are more than 4,095 bytes of garbage. From a peer, that may also mean another network or a changed key.
    GarbageTooLong,
    /// A packet's contents are too long. From a peer, that may also mean that the length was changed on its way.
    PacketTooLong {
        /// The contents' length.
        length: usize,
        /// The most that is allowed.
        limit: usize,
    },
    /// A packet's tag is wrong: the stream was changed on its way.
    Tampered,
    /// The handshake is over, or an earlier error has ended the connection.
    Closed,
    /// The caller's buffer has this length, which does not fit the packet. Nothing was changed.
    BufferLength(usize),
    /// The caller must open a packet's length and then its rest, in turn. Nothing was changed.
    OutOfTurn,
    /// A message's type is cut short, or is not 1 to 12 printable ASCII characters. The connection can go on.
    MessageType,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::V1Peer => f.write_str("the peer speaks the unencrypted v1 protocol"),
            Self::OtherNetwork(magic) => {
                write!(
                    f,
                    "the peer speaks v1 on another network, whose magic is {:08x}",
                    u32::from_be_bytes(*magic)
                )
            }
            Self::GarbageTooLong => f.write_str("the garbage does not end within 4095 bytes"),
            Self::PacketTooLong { length, limit } => {
                write!(f, "a packet has {length} bytes of contents, over the limit of {limit}")
            }
            Self::Tampered => f.write_str("a packet's tag is wrong: the stream was changed on its way"),
            Self::Closed => {
                f.write_str("the handshake is over, or an earlier error has ended the connection")
            }
            Self::BufferLength(length) => write!(f, "a buffer of {length} bytes does not fit the packet"),
            Self::OutOfTurn => f.write_str("a packet's length and its rest must be opened in turn"),
            Self::MessageType => {
                f.write_str("a message's type is neither a short id nor 1 to 12 printable ASCII characters")
            }
        }
    }
}

impl core::error::Error for Error {}

/// The kind is `InvalidData`, and `downcast` gives the error back.
#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        std::io::Error::new(std::io::ErrorKind::InvalidData, error)
    }
}
