//! `cargo xtask bench`: runs the comparison binary, built as a user's `cargo build --release` would build it.

use crate::{process, workspace};
use anyhow::{Context, Result};
use std::{env, ffi::OsString};

#[derive(clap::Args)]
pub struct Options {
    /// Passed to the benchmark; `cargo xtask bench --help` lists them
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

pub fn run(options: &Options) -> Result<()> {
    let mut command = process::cargo("run --release --package fastk1-benches --manifest-path");
    command.arg(workspace::root().join("Cargo.toml")).arg("--").args(&options.arguments);
    // The caller's relative `--json` and `--svg` paths must keep their meaning.
    process::run(command.current_dir(env::current_dir().context("cannot read the current folder")?))
}
