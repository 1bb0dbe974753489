//! What can be wrong with a PSBT's MuSig2 fields and sessions.

use crate::{Error, PublicKey};
use bitcoin::hex::DisplayHex;
use core::fmt;

/// A field of BIP-373, with the index of its input or output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// `PSBT_IN_MUSIG2_PARTICIPANT_PUBKEYS`.
    InputParticipants(usize),
    /// `PSBT_OUT_MUSIG2_PARTICIPANT_PUBKEYS`.
    OutputParticipants(usize),
    /// `PSBT_IN_MUSIG2_PUB_NONCE`.
    Nonce(usize),
    /// `PSBT_IN_MUSIG2_PARTIAL_SIG`.
    PartialSignature(usize),
}

/// Why a step of MuSig2 failed. A number is an input's index, and a key is the participant's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MuSig2Error {
    /// The field's key data has the wrong length, or a key that is not a compressed point.
    MalformedKey(Field),
    /// The field's value has the wrong length, or is out of range.
    MalformedValue(Field),
    /// The participants do not aggregate to the key that they are listed under.
    WrongAggregate(usize),
    /// The signer's aggregate key is not on any path of the spent output, as far as the derivations and leaves show.
    UnusedAggregate(usize),
    /// The signatures up to this input have more than 262,144 participants between them. A signer with several keys in
    /// one aggregate counts its participants once for each.
    TooLarge(usize),
    /// The participant's public nonce is needed, and is not given.
    MissingNonce(usize, PublicKey),
    /// The signer lacks the secret of its public nonce: that is used up or lost, or was made for another transaction, key
    /// or leaf. [`restart`](super::restart) the session.
    UnknownNonce(usize, PublicKey),
    /// The participant's partial signature is needed, and is not given.
    MissingPartialSignature(usize, PublicKey),
    /// The participant's partial signature does not verify.
    InvalidPartialSignature(usize, PublicKey),
    /// BIP-327 refuses the list of keys or the entropy.
    Protocol(fastk1_musig2::Error),
}

impl From<MuSig2Error> for Error {
    fn from(error: MuSig2Error) -> Self {
        Self::MuSig2(error)
    }
}

impl From<fastk1_musig2::Error> for Error {
    fn from(error: fastk1_musig2::Error) -> Self {
        MuSig2Error::Protocol(error).into()
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InputParticipants(i) => write!(f, "a list of MuSig2 participants in input {i}"),
            Self::OutputParticipants(i) => write!(f, "a list of MuSig2 participants in output {i}"),
            Self::Nonce(i) => write!(f, "a MuSig2 nonce in input {i}"),
            Self::PartialSignature(i) => write!(f, "a MuSig2 partial signature in input {i}"),
        }
    }
}

impl fmt::Display for MuSig2Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (input, fault, key) = match self {
            Self::MalformedKey(field) => return write!(f, "the key data of {field} is malformed"),
            Self::MalformedValue(field) => return write!(f, "the value of {field} is malformed"),
            Self::WrongAggregate(i) => {
                return write!(f, "input {i}'s MuSig2 participants give another aggregate key");
            }
            Self::UnusedAggregate(i) => {
                return write!(f, "input {i} lacks the derivation or leaf that has the signer's MuSig2 key");
            }
            Self::TooLarge(i) => {
                return write!(f, "the MuSig2 signatures up to input {i} have too many participants");
            }
            Self::Protocol(error) => return error.fmt(f),
            Self::MissingNonce(i, key) => (i, "lacks the nonce", key),
            Self::UnknownNonce(i, key) => (i, "has a used, lost or foreign nonce in the place", key),
            Self::MissingPartialSignature(i, key) => (i, "lacks the partial signature", key),
            Self::InvalidPartialSignature(i, key) => (i, "has an invalid partial signature", key),
        };
        write!(f, "input {input} {fault} of MuSig2 participant {}", key.to_bytes().as_hex())
    }
}

impl core::error::Error for MuSig2Error {}
