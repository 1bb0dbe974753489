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
    /// P2WSH nested in P2SH. Once made, such an address is a [`P2sh`](Self::P2sh) like any other.
    P2shP2wsh,
    /// A key's hash, in the CashAddr of a wallet that can also receive CashTokens.
    CashAddrTokenP2pkh,
    /// A script's hash, in the same.
    CashAddrTokenP2sh,
    /// A key's hash on Zcash, which may be paid only from transparent inputs (ZIP-320).
    Tex,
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
        Self::CashAddrTokenP2pkh,
        Self::Tex,
    ];

    /// Whether the type is made from a script, such as a multisignature, and so never from one key.
    pub const fn is_of_script(self) -> bool {
        matches!(
            self,
            Self::P2sh | Self::P2wsh | Self::P2shP2wsh | Self::CashAddrP2sh | Self::CashAddrTokenP2sh
        )
    }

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
            Self::P2shP2wsh => "p2sh_p2wsh",
            Self::CashAddrTokenP2pkh => "cashaddr_token_p2pkh",
            Self::CashAddrTokenP2sh => "cashaddr_token_p2sh",
            Self::Tex => "tex",
        }
    }
}

impl fmt::Display for AddressType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
