//! `fastk1 sp address`.

use super::{network, number};
use crate::{failure::Failure, hex, public_key, secret, stdio};
use fastk1_bip352::{Address, Scanner};
use fastk1_index::Network;

#[derive(clap::Args)]
pub struct Options {
    /// The wallet's public spend key
    #[arg(long, value_name = "HEX", value_parser = hex::bytes)]
    spend_pubkey: Box<[u8]>,
    /// The public scan key, in place of the secret one, for the address without a label
    #[arg(long, value_name = "HEX", value_parser = hex::bytes, conflicts_with_all = ["label", "secret_file"])]
    scan_pubkey: Option<Box<[u8]>>,
    /// Print the address with this label, which a scan must then be given; repeat for several
    #[arg(long, value_name = "M", value_parser = number::<u32>)]
    label: Vec<u32>,
    /// main, test, testnet4, signet or regtest
    #[arg(long, value_name = "NAME", value_parser = network, default_value = "main")]
    network: Network,
    #[command(flatten)]
    secret: secret::Source,
}

pub fn run(options: &Options) -> Result<String, Failure> {
    let (network, spend_key) = (options.network.into(), public_key::full(&options.spend_pubkey)?);
    if let Some(scan_key) = &options.scan_pubkey {
        return Ok(Address::new(network, public_key::full(scan_key)?, spend_key).to_string());
    }
    let scanner = Scanner::new(options.secret.read_key()?, spend_key);
    if options.label.is_empty() {
        return Ok(scanner.address(network).to_string());
    }
    if options.label.contains(&0) {
        stdio::tell("warning: label 0 is for the wallet's own change; never hand its address out\n");
    }
    let addresses =
        options.label.iter().map(|&m| scanner.labelled_address(network, m).map(|it| it.to_string()));
    Ok(addresses.collect::<Result<Vec<_>, _>>().map_err(Failure::error)?.join("\n"))
}
