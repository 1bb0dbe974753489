//! What can be wrong with a silent payment.

use crate::Error;
use core::fmt;

/// Why a silent payment cannot be made or spent. An input of `None` stands for the global map.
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
    /// This input takes part in the payment, but the keys do not spend it.
    ForeignInput(usize),
    /// This output is named twice, or is a payment by BIP-375 already.
    AlreadyPaid(usize),
    /// This input's tweak or spend key is malformed.
    MalformedTweak(usize),
    /// This input has no tweak that leads from its spend key to the output that it spends.
    WrongTweak(usize),
    /// This input spends a silent payment, and has no signature to finalise.
    Unsigned(usize),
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
            Self::ForeignInput(i) => {
                write!(f, "a silent payment needs the key of input {i}, which is not given")
            }
            Self::AlreadyPaid(i) => write!(f, "output {i} is a silent payment already"),
            Self::MalformedTweak(i) => {
                write!(f, "input {i}'s silent-payment tweak or spend key is malformed")
            }
            Self::WrongTweak(i) => {
                write!(f, "input {i} has no tweak that leads from its spend key to its coin")
            }
            Self::Unsigned(i) => write!(f, "input {i} spends a silent payment, and is not signed"),
        }
    }
}

impl core::error::Error for PaymentError {}
