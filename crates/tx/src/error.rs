//! What can be wrong with a transaction, a block or a request for a sighash.

use crate::MAX_SIZE;
use core::fmt;

/// Why bytes are not a transaction or a block. Each offset counts from the start of those bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseError {
    /// There are this many bytes, more than [`MAX_SIZE`].
    TooLarge(usize),
    /// The field at this offset, or what it counts, runs past the end.
    Truncated(usize),
    /// The count or length at this offset is not in its shortest form.
    NonMinimalLength(usize),
    /// The BIP-144 flag at this offset is not 1.
    UnknownFlag(usize),
    /// The transaction at this offset has no inputs.
    NoInputs(usize),
    /// The transaction at this offset has BIP-144's marker, but only empty witnesses.
    EmptyWitnesses(usize),
    /// More bytes follow the end, from this offset.
    TrailingBytes(usize),
    /// The block does not start with a coinbase transaction.
    NoCoinbase,
}

/// Why a block's contents do not match its header or its coinbase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlockError {
    /// The transactions do not have the header's Merkle root.
    MerkleRoot,
    /// Transactions are repeated in a way that can leave the Merkle root unchanged (CVE-2012-2459).
    RepeatedTransactions,
    /// The transaction with this index has a witness, but the coinbase has no witness commitment.
    UncommittedWitness(usize),
    /// The coinbase has a witness commitment, but its own witness is not one item of 32 bytes.
    ReservedValue,
    /// The witnesses do not have the coinbase's commitment.
    WitnessCommitment,
    /// The block's version is below 2, or its coinbase does not start with a height (BIP-34).
    NoHeight,
}

/// Why there is no digest to sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SighashError {
    /// The transaction has no input with this index.
    NoSuchInput(usize),
    /// There is not one spent output for each input.
    SpentOutputs {
        /// The number of inputs.
        inputs: usize,
        /// The number of spent outputs that were given.
        given: usize,
    },
    /// Taproot does not define this sighash type.
    UndefinedType(u32),
    /// The Taproot input with this index uses `SINGLE`, but no output has its index.
    NoMatchingOutput(usize),
    /// The annex does not start with the byte 0x50.
    AnnexPrefix,
    /// The push at this offset runs past the end of the script, so nothing can satisfy that script.
    TruncatedPush(usize),
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge(size) => write!(f, "{size} bytes are more than the {MAX_SIZE} that a block holds"),
            Self::Truncated(at) => {
                write!(f, "the data is cut short: the field at byte {at} runs past its end")
            }
            Self::NonMinimalLength(at) => write!(f, "the length at byte {at} is not in its shortest form"),
            Self::UnknownFlag(at) => write!(f, "the SegWit flag at byte {at} is not 1"),
            Self::NoInputs(at) => write!(f, "the transaction at byte {at} has no inputs"),
            Self::EmptyWitnesses(at) => {
                write!(f, "the transaction at byte {at} has the SegWit marker but no witness")
            }
            Self::TrailingBytes(at) => write!(f, "the data should end at byte {at}, but goes on"),
            Self::NoCoinbase => f.write_str("the block does not start with a coinbase transaction"),
        }
    }
}

impl fmt::Display for BlockError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MerkleRoot => f.write_str("the transactions do not match the header's Merkle root"),
            Self::RepeatedTransactions => f.write_str("the block repeats transactions"),
            Self::UncommittedWitness(index) => {
                write!(f, "transaction {index} has a witness, but the coinbase has no witness commitment")
            }
            Self::ReservedValue => f.write_str("the coinbase's witness is not one item of 32 bytes"),
            Self::WitnessCommitment => f.write_str("the witnesses do not match the coinbase's commitment"),
            Self::NoHeight => f.write_str("the block's coinbase does not state its height (BIP-34)"),
        }
    }
}

impl fmt::Display for SighashError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchInput(index) => write!(f, "the transaction has no input {index}"),
            Self::SpentOutputs { inputs, given } => {
                write!(f, "the transaction has {inputs} inputs, but {given} spent outputs were given")
            }
            Self::UndefinedType(value) => write!(f, "Taproot has no sighash type {value:#04x}"),
            Self::NoMatchingOutput(index) => {
                write!(f, "input {index} uses SIGHASH_SINGLE, but there is no output {index}")
            }
            Self::AnnexPrefix => f.write_str("the annex does not start with 0x50"),
            Self::TruncatedPush(at) => write!(f, "the push at byte {at} runs past the end of the script"),
        }
    }
}

impl core::error::Error for ParseError {}
impl core::error::Error for BlockError {}
impl core::error::Error for SighashError {}
