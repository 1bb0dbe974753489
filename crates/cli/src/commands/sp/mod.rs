//! `fastk1 sp`. The work is `fastk1-index`'s; these modules only read options and pass on what it says.

mod address;
mod index;
mod keys;
mod labels;
mod scan;

use crate::failure::Failure;
use fastk1_index::Network;
use std::{path::Path, str::FromStr};

#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print a wallet's address, from its mnemonic, master key, sp() descriptor (BIP-392, a draft) or scan key
    Address(address::Options),
    /// Add blocks to a tweak index, from files or from a node
    Index(index::Options),
    /// Print a wallet's payments in an index, from its mnemonic, master key, sp() descriptor (BIP-392, a draft) or
    /// scan key
    Scan(scan::Options),
}

pub fn run(options: &Options) -> Result<String, Failure> {
    match &options.command {
        Command::Address(options) => address::run(options),
        Command::Index(options) => index::run(options).map(|()| String::new()),
        Command::Scan(options) => scan::run(options).map(|()| String::new()),
    }
}

fn number<T: FromStr<Err = std::num::ParseIntError>>(text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|error| format!("it must be a whole number in range ({error})"))
}

fn network(text: &str) -> Result<Network, &'static str> {
    Network::from_name(text).ok_or("it must be one of: main, test, testnet4, signet, regtest")
}

/// Messages name the files that exist. A name that is no file may be a secret in the wrong place.
fn check_exists(what: &str, path: &Path) -> Result<(), Failure> {
    path.metadata().map(drop).map_err(|error| Failure::error(format!("cannot open {what}: {error}")))
}
