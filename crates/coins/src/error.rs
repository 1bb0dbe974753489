//! What can be wrong with an address or a WIF key.

use crate::AddressType;
use core::fmt;
use fastk1_bip32::Base58Error;
use fastk1_keys::KeyError;

/// Why an address or a WIF key cannot be read or made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text is too short or too long, or holds a hash or a program that is.
    Length,
    /// The character at this place, counted from 1, cannot stand there.
    Character(usize),
    /// Bech32 and CashAddr are written wholly in upper case or wholly in lower.
    MixedCase,
    /// The checksum does not match. In EIP-55 it lies in the capitals.
    Checksum,
    /// The checksum matches, but the version, the flags or the padding are not valid.
    Malformed,
    /// It is for another coin or network: this one, if the table has one that takes it.
    WrongNetwork(Option<&'static str>),
    /// The coin does not have this type of address, or has not activated its rules.
    Inactive(AddressType),
    /// It is not confirmed that the coin has activated Taproot. See [`Coin::with_taproot`](crate::Coin::with_taproot).
    TaprootUnconfirmed,
    /// This type of address cannot be made from what was given: a key, an uncompressed key or a script.
    Unsuitable(AddressType),
    /// The script has no address, or is too long to be spent.
    Script,
    /// The coin has no WIF; its secret keys are written in hex.
    NoWif,
    /// What stands before a WIF key's colon is not one of Electrum's types.
    WifType,
    /// The coin's Bech32 or CashAddr prefix is not 1 to 18 lower-case letters and digits.
    Prefix,
    /// The key is not valid.
    Key(KeyError),
}

impl From<Base58Error> for Error {
    fn from(error: Base58Error) -> Self {
        match error {
            Base58Error::Character(place) => Self::Character(place),
            Base58Error::Checksum => Self::Checksum,
            _ => Self::Length,
        }
    }
}

/// Only the tweak can fail, and that takes a preimage of SHA-256.
impl From<fastk1_taproot::Error> for Error {
    fn from(_: fastk1_taproot::Error) -> Self {
        Self::Key(KeyError::TweakOutOfRange)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length => f.write_str("its length is wrong"),
            Self::Character(place) => write!(f, "it has an invalid character at place {place}"),
            Self::MixedCase => f.write_str("it has mixed case, and must be all upper or all lower case"),
            Self::Checksum => f.write_str("its checksum does not match: a character is wrong or missing"),
            Self::Malformed => f.write_str("its version, flags or padding are not valid"),
            Self::WrongNetwork(Some(name)) => write!(f, "it is for another network, such as {name}"),
            Self::WrongNetwork(None) => f.write_str("it is for another network"),
            Self::Inactive(kind) => write!(f, "the coin has not activated {kind} addresses"),
            Self::TaprootUnconfirmed => {
                f.write_str("it is not confirmed that the coin has activated Taproot")
            }
            Self::Unsuitable(kind) => write!(f, "a {kind} address cannot be made from this key or script"),
            Self::Script => f.write_str("the script has no address, or is too long to be spent"),
            Self::NoWif => f.write_str("the coin has no WIF, and writes its secret keys in hex"),
            Self::WifType => f.write_str(
                "the type before its colon is not p2pkh, p2wpkh, p2wpkh-p2sh, p2sh, p2wsh or p2wsh-p2sh",
            ),
            Self::Prefix => f.write_str("the coin's prefix is not 1 to 18 lower-case letters and digits"),
            Self::Key(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}
