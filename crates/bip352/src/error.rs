//! Why a transaction is passed over.

use core::fmt;

/// Why a transaction cannot hold a silent payment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The input with this index spends an output of a segwit version above 1.
    FutureSegwitInput(usize),
    /// No input has a key that BIP-352 counts.
    NoEligibleInput,
    /// The input keys, or the parts of the output key, sum to infinity.
    KeysCancel,
    /// A hash is zero or not below the group's order, which has a chance of 2^−127.
    HashOutOfRange,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FutureSegwitInput(index) => write!(f, "input {index} spends a segwit version above 1"),
            Self::NoEligibleInput => f.write_str("no input has a key that silent payments count"),
            Self::KeysCancel => f.write_str("the keys sum to the point at infinity"),
            Self::HashOutOfRange => f.write_str("a hash is zero or not below the group's order"),
        }
    }
}

impl core::error::Error for Error {}
