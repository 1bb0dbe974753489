//! What can be wrong with a group, a share or a session.

use crate::{KeyError, MAX_PARTICIPANTS};
use core::fmt;

/// Why a step failed. Participants are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The numbers break 1 ≤ t ≤ n ≤ [`MAX_PARTICIPANTS`].
    Threshold {
        /// t.
        threshold: usize,
        /// n.
        participants: usize,
    },
    /// This participant's public share is not a finite point.
    InvalidPublicShare(usize),
    /// The public shares are not shares of the group's key at its threshold.
    InconsistentGroup,
    /// This participant's secret share does not belong to the group.
    InvalidShare(usize),
    /// The group has no participant with this number.
    UnknownParticipant(usize),
    /// This participant is listed twice.
    Repeated(usize),
    /// This participant is not among the session's signers.
    NotASigner(usize),
    /// This signer's message is absent.
    Missing(usize),
    /// There are fewer signers than the threshold.
    TooFewSigners {
        /// How many must sign.
        threshold: usize,
        /// How many were listed.
        signers: usize,
    },
    /// This participant's public nonce is not two points, or is not that of its secret nonce.
    InvalidNonce(usize),
    /// The nonces add up to infinity.
    NoncesCancel,
    /// This participant's partial signature is out of range, or does not verify.
    InvalidPartialSignature(usize),
    /// The partial signatures do not add up to a valid signature, and the nonces at hand convict no signer.
    InvalidSum,
    /// The signature is malformed, or the key did not sign this message.
    InvalidSignature,
    /// The entropy is all zeros: it was never filled, or has already been used.
    ZeroEntropy,
    /// Both halves of a nonce were given the same entropy.
    RepeatedEntropy,
    /// The key cannot be tweaked.
    Tweak(KeyError),
    /// The stored bytes are of another kind of value.
    StoredKind,
    /// The stored bytes have this version, which is unknown.
    StoredVersion(u8),
    /// The stored bytes have a wrong length, checksum or value.
    StoredDamaged,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Threshold { threshold, participants } => write!(
                f,
                "a group cannot be {threshold} of {participants}: it needs 1 ≤ t ≤ n ≤ {MAX_PARTICIPANTS}"
            ),
            Self::InvalidPublicShare(i) => write!(f, "participant {i}'s public share is not a finite point"),
            Self::InconsistentGroup => {
                f.write_str("the public shares are not shares of the group's key at its threshold")
            }
            Self::InvalidShare(i) => write!(f, "participant {i}'s secret share does not belong to the group"),
            Self::UnknownParticipant(i) => write!(f, "the group has no participant {i}; numbers start at 0"),
            Self::Repeated(i) => write!(f, "participant {i} is listed twice"),
            Self::NotASigner(i) => write!(f, "participant {i} is not among the session's signers"),
            Self::Missing(i) => write!(f, "participant {i}'s message is absent"),
            Self::TooFewSigners { threshold, signers } => {
                write!(f, "the group needs {threshold} signers, and the session has {signers}")
            }
            Self::InvalidNonce(i) => write!(f, "participant {i}'s public nonce is invalid"),
            Self::NoncesCancel => f.write_str("the nonces add up to infinity"),
            Self::InvalidPartialSignature(i) => write!(f, "participant {i}'s partial signature is invalid"),
            Self::InvalidSum => f.write_str("the partial signatures do not add up to a valid signature"),
            Self::InvalidSignature => {
                f.write_str("the signature is malformed, or does not match the key and message")
            }
            Self::ZeroEntropy => f.write_str("the entropy is all zeros: fill it with fresh random bytes"),
            Self::RepeatedEntropy => f.write_str("the halves of the entropy are equal: draw each by itself"),
            Self::Tweak(error) => write!(f, "cannot tweak the group's key: {error}"),
            Self::StoredKind => f.write_str("the stored bytes are of another kind of value"),
            Self::StoredVersion(version) => write!(f, "the stored bytes have the unknown version {version}"),
            Self::StoredDamaged => f.write_str("the stored bytes have a wrong length, checksum or value"),
        }
    }
}

impl core::error::Error for Error {}
