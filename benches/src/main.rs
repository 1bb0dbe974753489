//! The comparison of fastk1 with its peers.

mod rows;

use clap::Parser;
use fastk1_benches::Options;
use std::process::ExitCode;

fn main() -> ExitCode {
    let (options, rows) = (Options::parse(), rows::ROWS.concat());
    if !cfg!(feature = "peers") && !options.serve && !options.wasm {
        eprintln!(
            "These rows are beside libsecp256k1. `cargo xtask bench --peers` builds the other peers too."
        );
    }
    #[cfg(feature = "peers")]
    let rows = rows::openssl::only_if_installed(rows);
    match fastk1_benches::run(&options, &rows, rows::sizes::ALL) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
