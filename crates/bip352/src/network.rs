//! Bitcoin's networks, and their names in every interface.

use bech32::Hrp;
use core::{fmt, str::FromStr};

/// A Bitcoin network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Network {
    /// Bitcoin, whose addresses start with `sp`.
    Mainnet,
    /// Testnet 3. Its addresses start with `tsp`, as do those of testnet 4 and the signets.
    Testnet,
    /// A local chain. Its prefix `sprt` is not in BIP-352, but is what wallets use.
    Regtest,
    /// Testnet 4.
    Testnet4,
    /// Any signet.
    Signet,
}

impl Network {
    /// The network named `mainnet`, `testnet`, `testnet4`, `signet` or `regtest`, in either case. It also reads Bitcoin
    /// Core's `main` and `test`, and `bitcoin`, `BTC` and `testnet3`.
    pub fn from_name(name: &str) -> Option<Self> {
        match &*name.trim().to_ascii_lowercase() {
            "mainnet" | "main" | "bitcoin" | "btc" => Some(Self::Mainnet),
            "testnet" | "test" | "testnet3" => Some(Self::Testnet),
            "testnet4" => Some(Self::Testnet4),
            "signet" => Some(Self::Signet),
            "regtest" => Some(Self::Regtest),
            _ => None,
        }
    }

    /// The one that stands for all the networks with this one's prefix.
    pub(crate) fn of_address(self) -> Self {
        if matches!(self, Self::Testnet4 | Self::Signet) { Self::Testnet } else { self }
    }

    pub(crate) fn prefix(self) -> Hrp {
        Hrp::parse_unchecked(match self {
            Self::Mainnet => "sp",
            Self::Testnet | Self::Testnet4 | Self::Signet => "tsp",
            Self::Regtest => "sprt",
        })
    }
}

/// [`Network::from_name`], with an error that lists the names.
impl FromStr for Network {
    type Err = UnknownNetwork;

    fn from_str(name: &str) -> Result<Self, UnknownNetwork> {
        Self::from_name(name).ok_or(UnknownNetwork)
    }
}

/// Bitcoin Core's name, which an index stores.
impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Mainnet => "main",
            Self::Testnet => "test",
            Self::Testnet4 => "testnet4",
            Self::Signet => "signet",
            Self::Regtest => "regtest",
        })
    }
}

/// A name that no [`Network`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownNetwork;

impl fmt::Display for UnknownNetwork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the network must be one of: mainnet, testnet, testnet4, signet, regtest")
    }
}

impl core::error::Error for UnknownNetwork {}
