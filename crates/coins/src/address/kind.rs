//! The types of address.

use core::fmt;

/// A type of address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AddressType {
    /// A key's hash, in Base58.
    P2pkh,
    /// P2WPKH nested in P2SH. Once made, such an address is a [`P2sh`](Self::P2sh) like any other.
    P2shP2wpkh,
    /// A key's hash, in SegWit version 0.
    P2wpkh,
    /// Taproot. From a key, it has no script tree (BIP-86).
    P2tr,
    /// A key's hash, in CashAddr.
    CashAddrP2pkh,
    /// An Ethereum account, in hex with a checksum in its capitals.
    Eip55,
    /// A Tron account.
    TronBase58,
    /// A script's hash, in Base58.
    P2sh,
    /// A script's hash, in SegWit version 0.
    P2wsh,
    /// A script's hash, in CashAddr.
    CashAddrP2sh,
    /// A witness program that has no rules yet. BIP-350 has wallets read it, but anyone can spend it until it has.
    WitnessUnknown,
}

impl AddressType {
    /// The types that are made from one key.
    pub const OF_KEYS: &[Self] = &[
        Self::P2pkh,
        Self::P2shP2wpkh,
        Self::P2wpkh,
        Self::P2tr,
        Self::CashAddrP2pkh,
        Self::Eip55,
        Self::TronBase58,
    ];

    /// The name, such as `p2sh_p2wpkh`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::P2pkh => "p2pkh",
            Self::P2shP2wpkh => "p2sh_p2wpkh",
            Self::P2wpkh => "p2wpkh",
            Self::P2tr => "p2tr",
            Self::CashAddrP2pkh => "cashaddr_p2pkh",
            Self::Eip55 => "eip55",
            Self::TronBase58 => "tron_base58",
            Self::P2sh => "p2sh",
            Self::P2wsh => "p2wsh",
            Self::CashAddrP2sh => "cashaddr_p2sh",
            Self::WitnessUnknown => "witness_unknown",
        }
    }
}

impl fmt::Display for AddressType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
