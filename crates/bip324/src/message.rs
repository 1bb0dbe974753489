//! The type that starts the contents of a Bitcoin P2P message.

use crate::Error;
use core::fmt;

/// The types with the short ids 1 to 28.
#[rustfmt::skip]
const SHORT: [&str; 28] = [
    "addr", "block", "blocktxn", "cmpctblock", "feefilter", "filteradd", "filterclear", "filterload", "getblocks",
    "getblocktxn", "getdata", "getheaders", "headers", "inv", "mempool", "merkleblock", "notfound", "ping", "pong",
    "sendcmpct", "tx", "getcfilters", "cfilter", "getcfheaders", "cfheaders", "getcfcheckpt", "cfcheckpt", "addrv2",
];

/// A message's type. Its short and long encodings give equal values.
///
/// ```
/// use fastk1_bip324::MessageType;
///
/// let contents = [MessageType::new("ping")?.as_bytes(), &[7; 8]].concat();
/// let (kind, payload) = MessageType::split(&contents)?;
/// assert_eq!((contents[0], kind.name(), payload), (18, Some("ping"), &[7; 8][..]));
/// # Ok::<(), fastk1_bip324::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MessageType(
    /// The shortest encoding, then zeros.
    [u8; 13],
);

impl MessageType {
    /// The type with this name, of 1 to 12 printable ASCII characters.
    pub fn new(name: &str) -> Result<Self, Error> {
        if !(1..=12).contains(&name.len()) || !name.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return Err(Error::MessageType);
        }
        let mut bytes = [0; 13];
        match SHORT.iter().position(|short| *short == name) {
            Some(i) => bytes[0] = i as u8 + 1,
            None => bytes[1..=name.len()].copy_from_slice(name.as_bytes()),
        }
        Ok(MessageType(bytes))
    }

    /// Splits a packet's contents into the type and the payload. An unknown short id is no error: it has no
    /// [`name`](Self::name), and a node ignores the message.
    pub fn split(contents: &[u8]) -> Result<(Self, &[u8]), Error> {
        if let [id @ 1..=255, payload @ ..] = contents {
            return Ok((MessageType(core::array::from_fn(|i| if i == 0 { *id } else { 0 })), payload));
        }
        let (long, payload) = contents.split_first_chunk().ok_or(Error::MessageType)?;
        Ok((Self::new(long_name(long).ok_or(Error::MessageType)?)?, payload))
    }

    /// The name, unless this is a short id that BIP-324 does not define.
    pub fn name(&self) -> Option<&str> {
        match self.0[0] {
            0 => long_name(&self.0),
            id => SHORT.get(usize::from(id) - 1).copied(),
        }
    }

    /// The encoding: one byte for a short id, and otherwise 13.
    pub fn as_bytes(&self) -> &[u8] {
        if self.0[0] == 0 { &self.0 } else { &self.0[..1] }
    }
}

fn long_name(encoding: &[u8; 13]) -> Option<&str> {
    Some(core::str::from_utf8(&encoding[1..]).ok()?.trim_end_matches('\0'))
}

impl fmt::Debug for MessageType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => write!(f, "MessageType({name:?})"),
            None => write!(f, "MessageType({})", self.0[0]),
        }
    }
}
