//! Why a PSBT is not updated or signed.

use core::fmt;
use fastk1_tx::{ParseError, SighashError};

/// What is wrong with a PSBT, or with a signer's answer. A lone number is an input's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The PSBT does not have one map for each input and output of its transaction.
    MapCount,
    /// The unsigned transaction has no inputs, or is too large.
    Transaction(ParseError),
    /// The output that the input spends is needed, and is not given.
    MissingUtxo(usize),
    /// The input's whole previous transaction is needed, and is not given. See
    /// [`trust_witness_utxos`](crate::SignOptions::trust_witness_utxos).
    MissingPreviousTransaction(usize),
    /// The previous transaction does not have the input's txid or output, or contradicts its `witness_utxo`.
    UtxoMismatch(usize),
    /// The input's redeem or witness script is needed, and is not given.
    MissingScript(usize),
    /// The spent output does not commit to the input's redeem script, witness script, leaf or internal key.
    ScriptMismatch(usize),
    /// The script has an `OP_CODESEPARATOR`, so its digest depends on how it will be run.
    CodeSeparator(usize),
    /// The input asks for a sighash type that is not standard, or was not
    /// [allowed](crate::SignOptions::allow_sighash).
    SighashType {
        /// The input's index.
        input: usize,
        /// The type's number.
        value: u32,
    },
    /// The output with this index has a value and an empty script, which anyone can spend. A silent payment looks so
    /// until its script is computed.
    EmptyScript(usize),
    /// The input has no digest that is safe to sign.
    Sighash(SighashError),
    /// The signer was asked to sign this input with a key that it does not hold.
    UnknownKey(usize),
    /// The signer's signature for this input does not verify.
    InvalidSignature(usize),
    /// The output with this index is a silent payment, which only the feature `experimental` can check.
    UncheckedSilentPayment(usize),
    /// A silent payment is incomplete or wrong.
    SilentPayment(crate::PaymentError),
    /// A MuSig2 field or session is malformed, incomplete or wrong.
    MuSig2(crate::musig2::MuSig2Error),
    /// The PSBT has no input with this index.
    NoSuchInput(usize),
    /// The PSBT has no output with this index.
    NoSuchOutput(usize),
    /// The input does not spend the descriptor's script.
    OtherInputScript(usize),
    /// The output with this index does not pay the descriptor's script.
    OtherOutputScript(usize),
}

/// Why [`sign_psbt`](crate::sign_psbt) failed, for a signer whose own errors are `E`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SignError<E> {
    /// A check failed.
    Refused(Error),
    /// The signer failed.
    Signer {
        /// The input's index.
        input: usize,
        /// The signer's error.
        error: E,
    },
}

impl From<SighashError> for Error {
    fn from(error: SighashError) -> Self {
        Self::Sighash(error)
    }
}

impl<E> From<Error> for SignError<E> {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MapCount => f.write_str("the PSBT does not have one map for each input and output"),
            Self::Transaction(error) => write!(f, "the unsigned transaction is invalid: {error}"),
            Self::MissingUtxo(i) => write!(f, "input {i} lacks the output that it spends"),
            Self::MissingPreviousTransaction(i) => {
                write!(f, "input {i} lacks its previous transaction, so what it spends cannot be checked")
            }
            Self::UtxoMismatch(i) => {
                write!(f, "input {i}'s previous transaction does not match its outpoint or witness UTXO")
            }
            Self::MissingScript(i) => write!(f, "input {i} lacks its redeem or witness script"),
            Self::ScriptMismatch(i) => {
                write!(f, "input {i} has a script or internal key that the spent output does not commit to")
            }
            Self::CodeSeparator(i) => write!(f, "input {i}'s script has an OP_CODESEPARATOR"),
            Self::SighashType { input, value } => {
                write!(f, "input {input} asks for sighash type {value:#04x}, which is not allowed")
            }
            Self::EmptyScript(i) => {
                write!(f, "output {i} has a value and an empty script, so anyone could spend it")
            }
            Self::Sighash(error) => error.fmt(f),
            Self::UnknownKey(i) => write!(f, "the signer does not hold the key of input {i}"),
            Self::InvalidSignature(i) => write!(f, "the signer's signature for input {i} does not verify"),
            Self::UncheckedSilentPayment(i) => {
                write!(f, "output {i} is a silent payment, and this build cannot check its script")
            }
            Self::SilentPayment(error) => error.fmt(f),
            Self::MuSig2(error) => error.fmt(f),
            Self::NoSuchInput(i) => write!(f, "the PSBT has no input {i}"),
            Self::NoSuchOutput(i) => write!(f, "the PSBT has no output {i}"),
            Self::OtherInputScript(i) => write!(f, "input {i} does not spend the descriptor's script"),
            Self::OtherOutputScript(i) => write!(f, "output {i} does not pay the descriptor's script"),
        }
    }
}

impl<E: fmt::Display> fmt::Display for SignError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(error) => error.fmt(f),
            Self::Signer { input, error } => write!(f, "the signer failed at input {input}: {error}"),
        }
    }
}

impl core::error::Error for Error {}
impl<E: fmt::Debug + fmt::Display> core::error::Error for SignError<E> {}
