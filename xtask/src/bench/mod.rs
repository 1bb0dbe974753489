//! `cargo xtask bench`: runs the comparison binary, built as a user's `cargo build --release` would build it.
//! With `--gpu` first, it runs the GPU's binary instead.

mod project;

pub use project::{Builder, Wasi};

use crate::{process, vectors, workspace};
use anyhow::{Context, Result};
use std::{env, ffi::OsString, process::Command};

/// The only public data that a row reads.
pub const BLOCK: &str = "chain-bitcoin/mainnet-866342/";

#[derive(clap::Args)]
pub struct Options {
    /// Passed to the benchmark; `cargo xtask bench --help` lists them. `--gpu` first chooses the GPU's benchmark
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    pub arguments: Vec<OsString>,
}

impl Options {
    pub fn has(&self, flag: &str) -> bool {
        self.arguments.iter().any(|argument| argument == flag)
    }

    pub fn value(&self, flag: &str) -> Option<&str> {
        let mut arguments = self.arguments.iter().filter_map(|argument| argument.to_str());
        let found = arguments.find(|argument| argument.split('=').next() == Some(flag))?;
        found.split_once('=').map(|(_, value)| value).or_else(|| arguments.next())
    }

    /// The benchmark's features for the peers that these options need.
    fn peers(&self) -> &'static [&'static str] {
        let is_plain = self.arguments.iter().all(|argument| argument == "--quick" || argument == "--offline");
        let is_implied = !is_plain && self.value("--against").is_none() && !self.has("--outside");
        match () {
            () if self.has("--all") => &["peers", "rivals"],
            () if is_implied || self.has("--peers") => &["peers"],
            () => &[],
        }
    }
}

fn cargo_run(binary: &str) -> Command {
    let mut command = process::cargo(&format!("run --release --package {binary} --manifest-path"));
    command.arg(workspace::root().join("Cargo.toml")).arg("--");
    command
}

pub fn run(options: &Options) -> Result<()> {
    let mut command = match options.arguments.split_first() {
        Some((first, rest)) if first == "--gpu" => {
            let mut command = cargo_run("fastk1-gpu-tools --bin fastk1-gpu-bench");
            command.args(rest);
            command
        }
        _ => comparison(options)?,
    };
    command.envs(options.has("--offline").then_some(process::OFFLINE));
    // The caller's relative `--json` and `--svg` paths must keep their meaning.
    process::run(command.current_dir(env::current_dir().context("cannot read the current folder")?))
}

fn comparison(options: &Options) -> Result<Command> {
    let (is_offline, is_outside, peers) =
        (options.has("--offline"), options.has("--outside"), options.peers());
    vectors::fetch_if_absent(BLOCK, is_offline)?;
    // Both commits get the same features.
    let builder = Builder { is_offline, is_outside, peers, wasi: None };
    let earlier = options.value("--against").map(|revision| builder.on_commit(revision)).transpose()?;
    let mut command = if is_outside {
        Command::new(builder.on_working_tree()?)
    } else {
        cargo_run(&format!("fastk1-benches --features={}", peers.join(",")))
    };
    if let Some(program) = earlier {
        command.arg("--against-program").arg(program);
    }
    // That peer would move its batches to a GPU.
    command.args(&options.arguments).env("BLVM_SECP_GPU", "0");
    Ok(command)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(line: &str) -> Options {
        Options { arguments: line.split_whitespace().map(Into::into).collect() }
    }

    #[test]
    fn the_other_commit_is_found_in_both_spellings() {
        assert_eq!(options("ecdh --against HEAD~1 --quick").value("--against"), Some("HEAD~1"));
        assert_eq!(options("--against=v1 ecdh").value("--against"), Some("v1"));
        assert_eq!(options("--against-program x --against").value("--against"), None);
    }

    #[test]
    fn the_slow_peers_are_built_only_when_they_may_be_wanted() {
        for line in ["", "--quick --offline", "--against v1 ecdh --backend adx", "--outside ecdh"] {
            assert!(options(line).peers().is_empty(), "{line}");
        }
        for line in ["ecdh", "--against v1 --peers", "--outside --all"] {
            assert!(options(line).peers().contains(&"peers"), "{line}");
        }
    }
}
