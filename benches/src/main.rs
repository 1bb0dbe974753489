//! The comparison of fastk1 with its peers.

mod rows;

use clap::Parser;
use fastk1_benches::Options;
use std::process::ExitCode;

fn main() -> ExitCode {
    match fastk1_benches::run(&Options::parse(), &rows::ROWS.concat()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
