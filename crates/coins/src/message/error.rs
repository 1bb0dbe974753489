//! What can be wrong with a signed message.

use super::Scheme;
use crate::AddressType;
use core::fmt;

/// Why a message cannot be signed, or its signature is not accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The scheme does not cover this type of address on this coin.
    Unsupported(Scheme, AddressType),
    /// The coin was defined with no prefix for messages.
    NoPrefix,
    /// The address is not this key's.
    WrongKey,
    /// The text is not a signature of any scheme that the address has, or has more than 65,536 bytes.
    Malformed,
    /// The address did not sign this message.
    Mismatch,
    /// The signature may be valid, but checking it takes a script interpreter: it is BIP-322's full form or its
    /// proof of funds, a Taproot script path, or a witness script other than a multisignature.
    Inconclusive,
    /// The signature may be a contract's (ERC-1271 or ERC-6492), which only the chain can check.
    Contract,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsupported(scheme, kind) => {
                write!(f, "unsupported: {scheme} does not cover {kind} addresses on this coin")
            }
            Self::NoPrefix => f.write_str("the coin has no prefix for signed messages"),
            Self::WrongKey => f.write_str("the address is not this key's"),
            Self::Malformed => f.write_str("the signature is not in any form that this address can have"),
            Self::Mismatch => f.write_str("the signature does not match the address and message"),
            Self::Inconclusive => {
                f.write_str("unsupported: checking this BIP-322 signature takes a script interpreter")
            }
            Self::Contract => {
                f.write_str("unsupported: only the chain can check a contract's signature (ERC-1271)")
            }
        }
    }
}

impl core::error::Error for Error {}
