//! Why an item is refused.

use core::fmt;
use fastk1_keys::KeyError;

/// Why an item is refused. If both its signature's encoding and its key are bad, it names the signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A signature's public key cannot be read.
    Key(KeyError),
    /// An ECDSA signature is malformed, invalid or unrecoverable.
    Ecdsa(fastk1_ecdsa::Error),
    /// A Schnorr signature is malformed or invalid.
    Schnorr(fastk1_schnorr::Error),
    /// A control block is malformed, or does not commit to its script.
    Commitment(fastk1_taproot::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(error) => write!(f, "public key: {error}"),
            Self::Ecdsa(error) => write!(f, "ECDSA: {error}"),
            Self::Schnorr(error) => write!(f, "Schnorr: {error}"),
            Self::Commitment(error) => write!(f, "Taproot commitment: {error}"),
        }
    }
}

impl core::error::Error for Error {}
