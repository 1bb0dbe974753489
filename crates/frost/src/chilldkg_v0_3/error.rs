//! Why a session failed, and whom to suspect.

use core::fmt;

/// Why a step failed. Blame assumes that messages arrive unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The threshold is out of range, or the session would give an invalid group.
    Group(crate::Error),
    /// This participant's host key is not a compressed point.
    InvalidHostKey(usize),
    /// These two participants have the same host key.
    RepeatedHostKey(usize, usize),
    /// The host key is not that of a participant, or not the one that began the session.
    WrongHostKey,
    /// The entropy is all zeros: it was never filled, or has already been used.
    ZeroEntropy,
    /// There is not one message from each participant.
    MessageCount {
        /// The number of participants.
        expected: usize,
        /// The number of messages.
        found: usize,
    },
    /// This participant deviated from the protocol.
    FaultyParticipant(usize, Fault),
    /// This participant deviated, or the coordinator has framed it. This is no proof to show to others.
    FaultyParticipantOrCoordinator(usize, Fault),
    /// The coordinator deviated from the protocol.
    FaultyCoordinator(Fault),
    /// The secret share is wrong. [`Abort::investigate`](super::Abort::investigate) can find out whose fault it is.
    UnknownFaultyParty,
    /// The bytes are not the recovery data of a session that succeeded.
    InvalidRecoveryData(Fault),
    /// The stored recovery data has a wrong kind, version or checksum.
    Stored(crate::Error),
}

/// What was wrong with a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Its length.
    Length,
    /// A point or a scalar that cannot be read.
    Encoding,
    /// The threshold or the host keys.
    Parameters,
    /// A nonce for the encryption.
    Nonce,
    /// A commitment to a polynomial.
    Commitment,
    /// A proof of possession.
    Proof,
    /// An encrypted share.
    Share,
    /// A host key's signature.
    Signature,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Length => "a message of the wrong length",
            Self::Encoding => "an unreadable point or scalar",
            Self::Parameters => "a wrong threshold or list of host keys",
            Self::Nonce => "an invalid encryption nonce",
            Self::Commitment => "an invalid commitment",
            Self::Proof => "an invalid proof of possession",
            Self::Share => "an invalid share",
            Self::Signature => "an invalid signature",
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Group(error) | Self::Stored(error) => error.fmt(f),
            Self::InvalidHostKey(i) => write!(f, "participant {i}'s host key is not a compressed point"),
            Self::RepeatedHostKey(i, j) => write!(f, "participants {i} and {j} have the same host key"),
            Self::WrongHostKey => f.write_str("the host key is not the one that this session expects"),
            Self::ZeroEntropy => crate::Error::ZeroEntropy.fmt(f),
            Self::MessageCount { expected, found } => {
                write!(f, "there are {found} messages from {expected} participants")
            }
            Self::FaultyParticipant(i, fault) => write!(f, "participant {i} sent {fault}"),
            Self::FaultyParticipantOrCoordinator(i, fault) => {
                write!(f, "participant {i}, or the coordinator in its name, sent {fault}")
            }
            Self::FaultyCoordinator(fault) => write!(f, "the coordinator sent {fault}"),
            Self::UnknownFaultyParty => {
                f.write_str("the secret share is wrong; an investigation can show why")
            }
            Self::InvalidRecoveryData(fault) => write!(f, "the recovery data is invalid: {fault}"),
        }
    }
}

impl core::error::Error for Error {}
