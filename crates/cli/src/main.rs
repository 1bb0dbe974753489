//! The `fastk1` command. Each subcommand has a module in `commands`.
//!
//! No message repeats an argument or any input but a misspelt word: either may be a secret in the wrong place.

#![forbid(unsafe_code)]

mod account;
mod coin;
mod commands;
mod echo;
mod failure;
mod form;
mod hex;
mod origin;
mod passphrase;
mod public_key;
mod record;
mod root;
mod scheme;
mod secret;
mod single_key;
mod stdio;
mod text;
mod usage;
mod wallet;

use clap::Parser;
use commands::Command;
use std::process::ExitCode;

fn main() -> ExitCode {
    let output = match Command::try_parse() {
        Ok(command) => command.run(),
        Err(error) => usage::explain(&error),
    };
    match output.and_then(|text| stdio::print(&text)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            stdio::tell(&format!("{failure}\n"));
            failure.exit_code()
        }
    }
}
