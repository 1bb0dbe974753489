//! The subcommands. Each takes its options and returns the text to print, or prints for itself and
//! returns none.
//!
//! A value parser's error is shown to the user, so it must not quote the value, as clap's own number parsers do.

mod address;
mod addresses;
mod derive;
mod message;
mod mnemonic;
mod pubkey;
mod recover;
mod selftest;
mod sign;
#[cfg(feature = "sp")]
mod sp;
mod verify;

use crate::failure::Failure;

const AFTER_HELP: &str = "\
A secret comes on standard input or from a file, never as an argument.
Exit codes: 0 success, 1 invalid signature or failed self-test, 2 bad input.";

/// Keys, signatures and wallets on secp256k1.
#[derive(clap::Parser)]
#[command(name = "fastk1", bin_name = "fastk1", version, after_help = AFTER_HELP)]
pub enum Command {
    /// Print the public key of a secret key
    Pubkey(pubkey::Options),
    /// Sign a digest, and print the 64-byte signature
    Sign(sign::Options),
    /// Check a signature
    Verify(verify::Options),
    /// Print the public key that made an ECDSA signature
    Recover(recover::Options),
    /// Derive keys and addresses from the mnemonic, hex seed or extended key on standard input
    Derive(Box<derive::Options>),
    /// Check an address, and print the script that pays it
    Address(address::Options),
    /// Print the addresses and scripts of the descriptor on standard input; musig() is a draft
    Addresses(addresses::Options),
    /// BIP-39 mnemonics
    #[command(subcommand)]
    Mnemonic(mnemonic::Command),
    /// Messages signed for an address
    #[command(subcommand)]
    Message(message::Command),
    /// Silent payments: addresses, the tweak index, and scanning
    #[cfg(feature = "sp")]
    Sp(sp::Options),
    /// Check known answers on each back end that this CPU can run
    Selftest(selftest::Options),
}

impl Command {
    pub fn run(&self) -> Result<String, Failure> {
        match self {
            Self::Pubkey(options) => pubkey::run(options),
            Self::Sign(options) => sign::run(options),
            Self::Verify(options) => verify::run(options),
            Self::Recover(options) => recover::run(options),
            Self::Derive(options) => derive::run(options),
            Self::Address(options) => address::run(options),
            Self::Addresses(options) => addresses::run(options),
            Self::Mnemonic(command) => mnemonic::run(command),
            Self::Message(command) => message::run(command),
            #[cfg(feature = "sp")]
            Self::Sp(options) => sp::run(options),
            Self::Selftest(options) => selftest::run(options),
        }
    }
}
