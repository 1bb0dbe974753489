//! The subcommands. Each takes its options and returns the text to print.
//!
//! A value parser's error is shown to the user, so it must not quote the value, as clap's own number parsers do.

mod pubkey;
mod recover;
mod selftest;
mod sign;
#[cfg(feature = "sp")]
mod sp;
mod verify;

use crate::failure::Failure;

const AFTER_HELP: &str = "\
A secret key comes on standard input or from --secret-file, never as an argument.
Exit codes: 0 success, 1 invalid signature or failed self-test, 2 bad input.";

/// Keys and signatures on secp256k1. Values go in and come out as hex.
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
            #[cfg(feature = "sp")]
            Self::Sp(options) => sp::run(options),
            Self::Selftest(options) => selftest::run(options),
        }
    }
}
