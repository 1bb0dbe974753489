//! What an index needs to know of a network.

pub use fastk1_bip352::Network;
use serde::{Deserialize, Serialize};

/// Where a new index starts: at Taproot's activation on mainnet, and otherwise at the first block.
pub fn first_height(network: Network) -> u32 {
    if network == Network::Mainnet { 709_632 } else { 0 }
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
