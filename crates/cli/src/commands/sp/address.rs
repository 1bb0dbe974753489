//! `fastk1 sp address`.

use super::{keys, labels};
use crate::{failure::Failure, hex, public_key, stdio};
use fastk1_bip352::{Address, Scanner};
use fastk1_index::Network;
use std::ops::RangeInclusive;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    keys: keys::Options,
    /// The public scan key, in place of the secret one, for the address without a label
    #[arg(long, value_name = "HEX", value_parser = hex::bytes, requires = "spend_pubkey")]
    #[arg(conflicts_with_all = ["label", "secret_file", "account", "passphrase_file"])]
    scan_pubkey: Option<Box<[u8]>>,
    /// Print the address with this label, which a scan must then be given; several may be 1,5 or 1-5000
    #[arg(long, value_name = "M", value_parser = labels::range, value_delimiter = ',')]
    label: Vec<RangeInclusive<u32>>,
    /// mainnet, testnet, testnet4, signet or regtest
    #[arg(long, value_name = "NAME", default_value = "mainnet")]
    network: Network,
}

pub fn run(options: &Options) -> Result<String, Failure> {
    let (network, labels) = (options.network, labels::list(&options.label)?);
    if let Some((scan_key, spend_key)) = options.scan_pubkey.as_ref().zip(options.keys.spend_key()?) {
        return Ok(Address::new(network, public_key::full(scan_key)?, spend_key).to_string());
    }
    let (scan_key, spend_key) = options.keys.read(Some(network))?;
    let scanner = Scanner::new(scan_key, spend_key.ok_or_else(|| keys::no_spend_key("--spend-pubkey"))?);
    if labels.is_empty() {
        return Ok(scanner.address(network).to_string());
    }
    if labels.contains(&0) {
        stdio::tell("warning: label 0 is for the wallet's own change; never hand its address out\n");
    }
    let addresses = labels.iter().map(|&m| scanner.labelled_address(network, m).map(|it| it.to_string()));
    Ok(addresses.collect::<Result<Vec<_>, _>>().map_err(Failure::error)?.join("\n"))
}
