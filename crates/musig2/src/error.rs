//! What can be wrong with a key or a session.

use crate::KeyError;
use core::fmt;

/// Why a step failed. A signer's number is the position of its key in the aggregate key, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The list of keys is empty.
    NoKeys,
    /// This signer's key is not a compressed point.
    InvalidKey(usize),
    /// The key cannot be tweaked.
    Tweak(KeyError),
    /// The path cannot be followed.
    Derivation(fastk1_bip32::Error),
    /// The key has a tweak that is not a derivation, so it has no chain code.
    DerivationAfterTweak,
    /// The entropy is all zeros: it was never filled, or has already been used.
    ZeroEntropy,
    /// This signer's public nonce is not two points.
    InvalidNonce(usize),
    /// The other signers' nonces add up to infinity.
    NoncesCancel,
    /// The key pair is not one of those that were aggregated.
    NotASigner,
    /// The secret nonce was made for another key.
    NonceOfAnotherKey,
    /// There is no signer with this number.
    UnknownSigner(usize),
    /// There is not one message from each signer.
    MessageCount {
        /// The number of signers.
        expected: usize,
        /// The number of messages.
        found: usize,
    },
    /// This signer's partial signature is out of range, or does not verify.
    InvalidPartialSignature(usize),
    /// The partial signatures do not add up to a valid signature, and the nonces at hand convict no signer.
    InvalidSum,
    /// The stored bytes are not of a MuSig2 nonce.
    StoredKind,
    /// The stored nonce has this version, which is unknown.
    StoredVersion(u8),
    /// The stored nonce has a wrong length, checksum or value, as it has once it is erased.
    StoredDamaged,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoKeys => f.write_str("there are no keys to aggregate"),
            Self::InvalidKey(i) => write!(f, "signer {i}'s key is not a compressed point"),
            Self::Tweak(error) => write!(f, "cannot tweak the aggregate key: {error}"),
            Self::Derivation(error) => write!(f, "cannot derive from the aggregate key: {error}"),
            Self::DerivationAfterTweak => f.write_str("derivation must come before any other tweak"),
            Self::ZeroEntropy => f.write_str("the entropy is all zeros: fill it with fresh random bytes"),
            Self::InvalidNonce(i) => write!(f, "signer {i}'s public nonce is not two points"),
            Self::NoncesCancel => f.write_str("the other signers' nonces add up to infinity"),
            Self::NotASigner => f.write_str("the key pair is not part of the aggregate key"),
            Self::NonceOfAnotherKey => f.write_str("the secret nonce was made for another key"),
            Self::UnknownSigner(i) => write!(f, "there is no signer {i}; numbers start at 0"),
            Self::MessageCount { expected, found } => {
                write!(f, "there are {found} messages from {expected} signers")
            }
            Self::InvalidPartialSignature(i) => write!(f, "signer {i}'s partial signature is invalid"),
            Self::InvalidSum => f.write_str("the partial signatures do not add up to a valid signature"),
            Self::StoredKind => f.write_str("the stored bytes are not of a MuSig2 nonce"),
            Self::StoredVersion(version) => write!(f, "the stored nonce has the unknown version {version}"),
            Self::StoredDamaged => f.write_str("the stored nonce has a wrong length, checksum or value"),
        }
    }
}

impl core::error::Error for Error {}
