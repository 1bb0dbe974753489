//! What can be wrong with a signature.

use core::fmt;

/// Why a signature cannot be read, or is not valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are not a DER signature.
    MalformedDer,
    /// r or s is not from 1 to n − 1, where n is the group's order.
    OutOfRange,
    /// s is above n/2, which this rule refuses. See [`Signature::normalize_s`](crate::Signature::normalize_s).
    HighS,
    /// The key did not sign this digest.
    Mismatch,
    /// The recovery id is this value, not 0 to 3.
    RecoveryId(u8),
    /// No key has this signature and recovery id for this digest.
    Unrecoverable,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MalformedDer => f.write_str("the signature is not well-formed DER"),
            Self::OutOfRange => {
                f.write_str("the signature's r or s is not positive and below the group's order")
            }
            Self::HighS => f.write_str("the signature's s is above half the group's order"),
            Self::Mismatch => f.write_str("the signature does not match the key and digest"),
            Self::RecoveryId(id) => write!(f, "a recovery id is 0, 1, 2 or 3, not {id}"),
            Self::Unrecoverable => f.write_str("no key has this signature and recovery id"),
        }
    }
}

impl core::error::Error for Error {}
