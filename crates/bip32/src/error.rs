//! What can be wrong with a path, a derivation or an extended key.

use crate::{Base58Error, ChildNumber, KeyError};
use core::fmt;

/// Why a path or an extended key cannot be read, or a key cannot be derived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The path's text is blank. The path of no steps is `m`.
    EmptyPath,
    /// This step of the path, counted from 1, is not a number below 2³¹ with or without a hardening mark.
    PathStep(usize),
    /// This index is not below 2³¹.
    IndexTooLarge(u32),
    /// The key would lie more than 255 steps below its master key.
    DepthOverflow,
    /// The path starts with a purpose and a coin type, as from a master key, but the key is at this depth.
    WholePath(u8),
    /// This child is hardened, and so cannot be derived from a public key.
    HardenedFromPublic(ChildNumber),
    /// This child has no key, which happens once in 2¹²⁷ times. BIP-32 says to take the next.
    UnusableChild(ChildNumber),
    /// The seed has this many bytes, not 16 to 64.
    SeedLength(usize),
    /// BIP-85 derives 16 to 64 bytes, or 12, 15, 18, 21 or 24 words, and not this many.
    Bip85Length(usize),
    /// This step is not hardened, as BIP-85 requires.
    Bip85NotHardened(ChildNumber),
    /// The text is not an extended key's Base58.
    Base58(Base58Error),
    /// The version bytes are not among those expected, so the key is of another network.
    WrongNetwork([u8; 4]),
    /// An extended public key stands where a private one must.
    NotPrivate,
    /// An extended private key stands where a public one must.
    NotPublic,
    /// The key has depth 0, and yet a parent or a child number.
    MasterWithParent,
    /// The key inside is not valid, or not of the kind that the version bytes name.
    Key(KeyError),
}

impl From<Base58Error> for Error {
    fn from(error: Base58Error) -> Self {
        Self::Base58(error)
    }
}

impl From<KeyError> for Error {
    fn from(error: KeyError) -> Self {
        Self::Key(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptyPath => f.write_str("the path is empty; the path of the key itself is m"),
            Self::PathStep(step) => write!(
                f,
                "step {step} of the path is not a number from 0 to 2147483647, with ' or h after it if hardened"
            ),
            Self::IndexTooLarge(index) => write!(f, "an index is at most 2147483647, not {index}"),
            Self::DepthOverflow => f.write_str("the key's depth would pass 255, the most that BIP-32 allows"),
            Self::WholePath(depth) => write!(
                f,
                "the path starts from a master key, but this key is already at depth {depth}; give only the steps \
                 below it, such as 0/0 for an account's first address"
            ),
            Self::HardenedFromPublic(number) => {
                write!(f, "the hardened step {number} needs a private key, and cannot be taken from an xpub")
            }
            Self::UnusableChild(number) => write!(f, "child {number} has no key; take the next"),
            Self::SeedLength(length) => write!(f, "a seed has 16 to 64 bytes, not {length}"),
            Self::Bip85Length(length) => {
                write!(f, "BIP-85 derives 16 to 64 bytes, or 12, 15, 18, 21 or 24 words, not {length}")
            }
            Self::Bip85NotHardened(number) => write!(f, "BIP-85 takes hardened steps only, not {number}"),
            Self::Base58(error) => write!(f, "invalid extended key: {error}"),
            Self::WrongNetwork(version) => write!(
                f,
                "the extended key is for another network: its version is {:08x}",
                u32::from_be_bytes(*version)
            ),
            Self::NotPrivate => f.write_str("the extended key is public, but a private one is needed"),
            Self::NotPublic => f.write_str("the extended key is private, but a public one is needed"),
            Self::MasterWithParent => {
                f.write_str("invalid extended key: it has depth 0, and yet a parent or a child number")
            }
            Self::Key(error) => write!(f, "invalid extended key: {error}"),
        }
    }
}

impl core::error::Error for Error {}
