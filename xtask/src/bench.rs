//! `cargo xtask bench`: runs the comparison binary, built as a user's `cargo build --release` would build it.
//! With `--gpu` first, it runs the GPU's binary instead.

use crate::{process, workspace};
use anyhow::{Context, Result};
use std::{env, ffi::OsString};

#[derive(clap::Args)]
pub struct Options {
    /// Passed to the benchmark; `cargo xtask bench --help` lists them. `--gpu` first chooses the GPU's benchmark
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

pub fn run(options: &Options) -> Result<()> {
    let (binary, arguments) = match options.arguments.split_first() {
        Some((first, rest)) if first == "--gpu" => ("fastk1-gpu-tools --bin fastk1-gpu-bench", rest),
        _ => ("fastk1-benches", &options.arguments[..]),
    };
    let mut command = process::cargo(&format!("run --release --package {binary} --manifest-path"));
    command.arg(workspace::root().join("Cargo.toml")).arg("--").args(arguments);
    // The caller's relative `--json` and `--svg` paths must keep their meaning.
    process::run(command.current_dir(env::current_dir().context("cannot read the current folder")?))
}
