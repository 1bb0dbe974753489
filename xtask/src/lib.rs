//! What the driver shares with the chores in `evidence/` and `packaging/`.

#![allow(missing_docs)]

pub mod bench;
pub mod process;
pub mod readme;
pub mod tidy;
pub mod tools;
pub mod vectors;
pub mod workspace;

use std::process::ExitCode;

/// Prints a chore's error, with its causes.
pub fn conclude(outcome: anyhow::Result<()>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
