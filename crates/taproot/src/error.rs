//! What can be wrong with a tree or a commitment.

use crate::MAX_DEPTH;
use core::fmt;
use fastk1_keys::KeyError;

/// Why an output cannot be made, or does not commit to a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The internal key is not on the curve; or, with a chance of 2^−127, its tweak gives no key.
    Key(KeyError),
    /// This leaf version is odd, or is the annex's 0x50.
    LeafVersion(u8),
    /// The control block has this many bytes, not 33 and up to 128 hashes.
    ControlBlockLength(usize),
    /// The output key does not commit to this script by this control block.
    Mismatch,
    /// The leaf with this index is deeper than [`MAX_DEPTH`].
    TooDeep(usize),
    /// The leaves before it leave no place at its depth for the leaf with this index.
    MisplacedLeaf(usize),
    /// There are no leaves, or too few to fill the tree.
    IncompleteTree,
    /// The tree has no leaf with this index.
    NoSuchLeaf(usize),
}

impl From<KeyError> for Error {
    fn from(error: KeyError) -> Self {
        Self::Key(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(error) => write!(f, "the internal key cannot be used: {error}"),
            Self::LeafVersion(byte) => write!(f, "a leaf version is even and not 0x50, unlike {byte:#04x}"),
            Self::ControlBlockLength(length) => {
                write!(
                    f,
                    "a control block takes 33 bytes and up to {MAX_DEPTH} hashes of 32, not {length} bytes"
                )
            }
            Self::Mismatch => f.write_str("the output key does not commit to the script"),
            Self::TooDeep(index) => write!(f, "leaf {index} is deeper than {MAX_DEPTH}"),
            Self::MisplacedLeaf(index) => write!(f, "the tree has no place for leaf {index} at its depth"),
            Self::IncompleteTree => f.write_str("the leaves do not fill a tree"),
            Self::NoSuchLeaf(index) => write!(f, "the tree has no leaf {index}"),
        }
    }
}

impl core::error::Error for Error {}
