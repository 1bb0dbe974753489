//! What can be wrong with a silent payment, or with the bytes of its PSBT.

use super::Address;
use crate::Error;
use core::fmt;

/// Why a PSBT's silent payments cannot be made. An input of `None` stands for the global map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PaymentError {
    /// BIP-352 rules the payment out, or a share is missing or not proved. A recipient is named by its output's index.
    Bip352(fastk1_bip352::Error),
    /// The PSBT has no input, or no output, with this index.
    NoSuchMap(usize),
    /// This output's silent-payment fields are malformed.
    MalformedRecipient(usize),
    /// A share or a proof of this input is malformed.
    MalformedShare(Option<usize>),
    /// A share of this input has no proof.
    MissingProof(Option<usize>),
    /// The PSBT does not give the public key whose hash this input spends.
    MissingKey(usize),
    /// This input's key is a scan key, whose share would show which transactions paid the wallet.
    ScanKey(usize),
    /// This input's key is held, but was not named for [spending](super::SpendingKeys).
    NotSpending(usize),
    /// This output's script has not been computed.
    MissingScript(usize),
    /// This output's script is not the one that the shares give.
    WrongScript(usize),
    /// The scripts are computed, but the PSBT says that inputs or outputs may still be added.
    Modifiable,
}

/// Why bytes are not a PSBT of version 2. Maps count from 0: the global one, each input's, each output's.
#[derive(Debug)]
#[non_exhaustive]
pub enum FormatError {
    /// They do not start as a PSBT does.
    Magic,
    /// This map is cut short, repeats a key, or has a length that is not in its shortest form.
    Map(usize),
    /// There is not one map for each input and output that is counted.
    MapCount,
    /// A field is missing, is malformed, or does not belong in version 2.
    Field {
        /// The map's index.
        map: usize,
        /// The field's type.
        kind: u8,
    },
    /// One input needs a lock time by height, and another one by time.
    LockTimes,
    /// The inputs' fields give this lock time, but the transaction to be written has another.
    OtherLockTime(u32),
    /// `bitcoin` refuses a field that version 0 has too.
    Psbt(bitcoin::psbt::Error),
}

/// Names a recipient by its output, instead of by its place in the list.
pub(super) fn by_output(error: fastk1_bip352::Error, recipients: &[(Address, usize)]) -> Error {
    use fastk1_bip352::Error::{MissingShare, TooManyOutputs};
    Error::from(match error {
        MissingShare { input, recipient } => MissingShare { input, recipient: recipients[recipient].1 },
        TooManyOutputs(recipient) => TooManyOutputs(recipients[recipient].1),
        other => other,
    })
}

impl From<PaymentError> for Error {
    fn from(error: PaymentError) -> Self {
        Self::SilentPayment(error)
    }
}

impl From<fastk1_bip352::Error> for Error {
    fn from(error: fastk1_bip352::Error) -> Self {
        PaymentError::Bip352(error).into()
    }
}

impl fmt::Display for PaymentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bip352(error) => error.fmt(f),
            Self::NoSuchMap(i) => write!(f, "the PSBT has no such input or output: {i}"),
            Self::MalformedRecipient(i) => write!(f, "output {i}'s silent-payment fields are malformed"),
            Self::MalformedShare(Some(i)) => write!(f, "an ECDH share or proof of input {i} is malformed"),
            Self::MalformedShare(None) => f.write_str("a global ECDH share or proof is malformed"),
            Self::MissingProof(Some(i)) => write!(f, "an ECDH share of input {i} has no proof"),
            Self::MissingProof(None) => f.write_str("a global ECDH share has no proof"),
            Self::MissingKey(i) => write!(f, "input {i} lacks the public key whose hash it spends"),
            Self::ScanKey(i) => write!(f, "input {i} asks for an ECDH share of a scan key"),
            Self::NotSpending(i) => {
                write!(
                    f,
                    "input {i}'s key lies a hardened step below the named accounts, or is not for spending"
                )
            }
            Self::MissingScript(i) => {
                write!(f, "the script of silent payment output {i} is not computed yet")
            }
            Self::WrongScript(i) => write!(f, "output {i}'s script does not pay its silent-payment address"),
            Self::Modifiable => f.write_str("the PSBT has silent payments, but is still modifiable"),
        }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Magic => f.write_str("the bytes do not start as a PSBT does"),
            Self::Map(map) => write!(f, "map {map} is cut short, repeats a key or has a bad length"),
            Self::MapCount => {
                f.write_str("the PSBT does not have one map for each input and output it counts")
            }
            Self::Field { map, kind } => {
                write!(f, "field {kind:#04x} of map {map} is missing, malformed or not of PSBT version 2")
            }
            Self::LockTimes => f.write_str("one input needs a lock time by height, and another one by time"),
            Self::OtherLockTime(needed) => {
                write!(f, "the inputs give the lock time {needed}, but the transaction has another")
            }
            Self::Psbt(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for PaymentError {}
impl core::error::Error for FormatError {}
