//! Why a transaction is passed over, or a payment cannot be made.

use crate::K_MAX;
use core::fmt;

/// Why a transaction cannot hold a silent payment. Inputs and recipients count from 0, in the order given.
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
    /// The recipient with this index follows [`K_MAX`] others with its scan key, so its wallet would not find it.
    TooManyOutputs(usize),
    /// The recipient with this index is on another network than the first.
    MixedNetworks(usize),
    /// A share was given for the input with this index, which is not eligible or does not exist.
    UnexpectedShare(usize),
    /// The proof of this input's share, or for `None` of the share of all inputs, does not hold.
    InvalidProof(Option<usize>),
    /// A new proof did not verify, so the computation had a fault, and the share was withheld.
    ProofSelfCheck,
    /// An eligible input has no share for a recipient's scan key, and there is no share of all inputs.
    MissingShare {
        /// The input's index.
        input: usize,
        /// The recipient's index.
        recipient: usize,
    },
    /// The secret key is not the spend key of the wallet that was paid.
    WrongSpendKey,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FutureSegwitInput(index) => write!(f, "input {index} spends a segwit version above 1"),
            Self::NoEligibleInput => f.write_str("no input has a key that silent payments count"),
            Self::KeysCancel => f.write_str("the keys sum to the point at infinity"),
            Self::HashOutOfRange => f.write_str("a hash is zero or not below the group's order"),
            Self::TooManyOutputs(index) => {
                write!(f, "recipient {index} is past the limit of {K_MAX} outputs to one scan key")
            }
            Self::MixedNetworks(index) => write!(f, "recipient {index} is on another network than the first"),
            Self::UnexpectedShare(index) => {
                write!(f, "input {index} has an ECDH share, but is not an eligible input")
            }
            Self::InvalidProof(Some(index)) => {
                write!(f, "the proof of input {index}'s ECDH share is invalid")
            }
            Self::InvalidProof(None) => f.write_str("the proof of the global ECDH share is invalid"),
            Self::ProofSelfCheck => f.write_str("a new proof did not verify, so the computation had a fault"),
            Self::MissingShare { input, recipient } => {
                write!(f, "input {input} has no ECDH share for recipient {recipient}")
            }
            Self::WrongSpendKey => f.write_str("the secret key is not the spend key that was paid"),
        }
    }
}

impl core::error::Error for Error {}
