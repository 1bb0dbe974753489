//! The chains that an index can follow.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A Bitcoin network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Network {
    /// Bitcoin.
    Mainnet,
    /// Testnet 3.
    Testnet3,
    /// Testnet 4.
    Testnet4,
    /// Any signet.
    Signet,
    /// A local chain.
    Regtest,
}

impl Network {
    /// The network that Bitcoin Core calls `main`, `test`, `testnet4`, `signet` or `regtest`, or that has a usual
    /// other name, such as `mainnet`.
    pub fn from_name(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "main" | "mainnet" | "bitcoin" => Some(Self::Mainnet),
            "test" | "testnet" | "testnet3" => Some(Self::Testnet3),
            "testnet4" => Some(Self::Testnet4),
            "signet" => Some(Self::Signet),
            "regtest" => Some(Self::Regtest),
            _ => None,
        }
    }

    /// Where a new index starts: at Taproot's activation on mainnet, and otherwise at the first block.
    pub(crate) fn first_height(self) -> u32 {
        if self == Self::Mainnet { 709_632 } else { 0 }
    }
}

/// Bitcoin Core's name.
impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Mainnet => "main",
            Self::Testnet3 => "test",
            Self::Testnet4 => "testnet4",
            Self::Signet => "signet",
            Self::Regtest => "regtest",
        })
    }
}

impl From<Network> for fastk1_bip352::Network {
    fn from(network: Network) -> Self {
        match network {
            Network::Mainnet => Self::Mainnet,
            Network::Testnet3 | Network::Testnet4 | Network::Signet => Self::Testnet,
            Network::Regtest => Self::Regtest,
        }
    }
}

/// A network in JSON, so that serde stays out of the API.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Named(pub Network);

impl TryFrom<String> for Named {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        Network::from_name(&name).map(Named).ok_or("the network is unknown")
    }
}

impl From<Named> for String {
    fn from(named: Named) -> Self {
        named.0.to_string()
    }
}
