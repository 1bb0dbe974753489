//! What can be wrong with a ciphertext.

use core::fmt;
use fastk1_keys::KeyError;

/// Why a message cannot be encrypted or decrypted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The ciphertext has this many bytes, fewer than its [header](crate::HEADER_LEN).
    TooShort(usize),
    /// The message is longer than the 64 GiB that AES-GCM allows.
    TooLong,
    /// The ciphertext does not start with an uncompressed public key.
    OneTimeKey(KeyError),
    /// The ciphertext is for another key, or was changed.
    Mismatch,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooShort(length) => {
                write!(f, "a ciphertext has at least {} bytes, not {length}", crate::HEADER_LEN)
            }
            Self::TooLong => f.write_str("the message is longer than the 64 GiB that AES-GCM allows"),
            Self::OneTimeKey(error) => {
                write!(f, "the ciphertext does not start with an uncompressed key: {error}")
            }
            Self::Mismatch => f.write_str("the ciphertext is for another key, or was changed"),
        }
    }
}

impl core::error::Error for Error {}
