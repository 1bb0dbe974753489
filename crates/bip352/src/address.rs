//! Addresses: two public keys in Bech32m.

use crate::Network;
use bech32::primitives::decode::{CheckedHrpstring, CheckedHrpstringError, ChecksumError};
use bech32::{Bech32m, ByteIterExt, Fe32, Fe32IterExt};
use core::fmt::{self, Write};
use core::str::FromStr;
use fastk1_keys::{KeyError, PublicKey};

/// The most characters of an address.
const MAX_LENGTH: usize = 1023;

/// The bytes of the two keys.
const KEYS: usize = 66;

/// A silent-payment address. It parses from text of versions 0 to 30, and displays as version 0.
///
/// Addresses of one network sort by scan key and then by spend key, which is the order that BIP-375 asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    network: Network,
    scan_key: PublicKey,
    spend_key: PublicKey,
}

impl Address {
    /// The address with these keys. A labelled address comes from
    /// [`Scanner::labelled_address`](crate::Scanner::labelled_address).
    pub fn new(network: Network, scan_key: PublicKey, spend_key: PublicKey) -> Self {
        Address { network: network.of_address(), scan_key, spend_key }
    }

    /// The network, as far as the prefix tells it: [`Network::Testnet`] for every testnet and signet.
    pub fn network(&self) -> Network {
        self.network
    }

    /// Whether it has this network's prefix. A sender should check that with the network on which it pays.
    pub fn is_for(&self, network: Network) -> bool {
        self.network == network.of_address()
    }

    /// The public scan key.
    pub fn scan_key(&self) -> PublicKey {
        self.scan_key
    }

    /// The public spend key, with the label's point added if there is a label.
    pub fn spend_key(&self) -> PublicKey {
        self.spend_key
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        if text.len() > MAX_LENGTH {
            return Err(AddressError::TooLong);
        }
        let checked = CheckedHrpstring::new::<Bech32m>(text).map_err(|error| match error {
            CheckedHrpstringError::Checksum(ChecksumError::InvalidResidue) => AddressError::Checksum,
            _ => AddressError::NotBech32,
        })?;
        let mut networks = [Network::Mainnet, Network::Testnet, Network::Regtest].into_iter();
        let network =
            networks.find(|network| network.prefix() == checked.hrp()).ok_or(AddressError::Prefix)?;

        let (&version, data) =
            checked.data_part_ascii_no_checksum().split_first().ok_or(AddressError::Length(0))?;
        let group = |&character: &u8| Fe32::from_char_unchecked(character);
        let (version, length, spare_bits) = (group(&version), data.len() * 5 / 8, data.len() * 5 % 8);
        if version == Fe32::L {
            return Err(AddressError::Version31);
        }
        if length < KEYS || version == Fe32::Q && length != KEYS {
            return Err(AddressError::Length(length));
        }
        if spare_bits > 4 || group(&data[data.len() - 1]).to_u8() & ((1 << spare_bits) - 1) != 0 {
            return Err(AddressError::Padding);
        }
        let mut keys = [0; KEYS];
        keys.iter_mut().zip(data.iter().map(group).fes_to_bytes()).for_each(|(place, byte)| *place = byte);
        let (scan_key, spend_key) = keys.split_at(KEYS / 2);
        Ok(Address {
            network,
            scan_key: PublicKey::from_bytes(scan_key).map_err(AddressError::ScanKey)?,
            spend_key: PublicKey::from_bytes(spend_key).map_err(AddressError::SpendKey)?,
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (prefix, keys) = (self.network.prefix(), [self.scan_key.to_bytes(), self.spend_key.to_bytes()]);
        let encoder = keys.into_iter().flatten().bytes_to_fes().with_checksum::<Bech32m>(&prefix);
        encoder.with_witness_version(Fe32::Q).chars().try_for_each(|character| f.write_char(character))
    }
}

/// Why a text is not a silent-payment address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AddressError {
    /// It has more than 1,023 characters.
    TooLong,
    /// It has a character outside Bech32's, letters of both cases, or no separator or checksum.
    NotBech32,
    /// The Bech32m checksum fails.
    Checksum,
    /// The prefix is not `sp`, `tsp` or `sprt`.
    Prefix,
    /// It has version 31, which is reserved for a change that this library cannot follow.
    Version31,
    /// It holds this many bytes: not 66 in version 0, or fewer in a later one.
    Length(usize),
    /// The bits after the last byte are more than four, or not zero.
    Padding,
    /// The scan key is not a point.
    ScanKey(KeyError),
    /// The spend key is not a point.
    SpendKey(KeyError),
}

impl fmt::Display for AddressError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => write!(f, "the address has more than {MAX_LENGTH} characters"),
            Self::NotBech32 => f.write_str("the address is not Bech32 text in one letter case"),
            Self::Checksum => f.write_str("the address's checksum fails: it is mistyped or cut short"),
            Self::Prefix => f.write_str("a silent-payment address starts with sp1, tsp1 or sprt1"),
            Self::Version31 => f.write_str("the address has version 31, which this library cannot pay"),
            Self::Length(length) => write!(f, "the address holds {length} bytes, not {KEYS}"),
            Self::Padding => f.write_str("the address has stray bits after its last byte"),
            Self::ScanKey(error) => write!(f, "the address's scan key: {error}"),
            Self::SpendKey(error) => write!(f, "the address's spend key: {error}"),
        }
    }
}

impl core::error::Error for AddressError {}
