//! What can be wrong with a descriptor.

use core::fmt;

/// Why a descriptor cannot be read, or has no script or address at an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text has more than 8,192 bytes.
    TooLong,
    /// The character at this place, counted from 1, is not printable ASCII.
    Character(usize),
    /// The checksum does not match.
    Checksum,
    /// It is not `pk`, `pkh`, `wpkh` or `tr` of one key, in `sh` or `wsh` where those may stand.
    Unsupported,
    /// The key's origin is not eight hex digits and a path, in brackets.
    Origin,
    /// A step is not a number below 2³¹ with or without `h` or `'`, or follows a key that is not extended.
    Step,
    /// The key is not valid, or is uncompressed or x-only where that is not allowed.
    Key,
    /// It has a step such as `<0;1>`, which stands for several descriptors.
    Multipath,
    /// It has no `*`, and so only the index 0.
    NotRanged,
    /// The coin's scripts also name a block of its chain, against replay.
    NeedsBlock,
    /// The extended key cannot be read or derived.
    Derivation(fastk1_bip32::Error),
    /// The coin has not activated the script, the script has no address, or the WIF key cannot be read.
    Coin(crate::Error),
}

impl From<fastk1_bip32::Error> for Error {
    fn from(error: fastk1_bip32::Error) -> Self {
        Self::Derivation(error)
    }
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        Self::Coin(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => write!(f, "a descriptor has at most {} bytes", super::LIMIT),
            Self::Character(place) => write!(f, "character {place} of the descriptor is not printable ASCII"),
            Self::Checksum => f.write_str("the descriptor's checksum does not match"),
            Self::Unsupported => f.write_str(
                "the descriptor is not pk, pkh, wpkh or tr of one key, or one of them in sh or wsh",
            ),
            Self::Origin => f.write_str("the key's origin is not eight hex digits and a path, in brackets"),
            Self::Step => f.write_str("a step of the descriptor's path is malformed or out of place"),
            Self::Key => {
                f.write_str("the descriptor's key is invalid, or of a form that its script does not allow")
            }
            Self::Multipath => f.write_str("the descriptor has several paths, and one was expected"),
            Self::NotRanged => f.write_str("a descriptor with no * has only the index 0"),
            Self::NeedsBlock => {
                f.write_str("the coin's scripts also name a block, so a key does not give one")
            }
            Self::Derivation(error) => error.fmt(f),
            Self::Coin(error) => write!(f, "cannot use the descriptor: {error}"),
        }
    }
}

impl core::error::Error for Error {}
