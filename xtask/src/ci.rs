//! `cargo xtask ci`: every check that a change must pass, the quick ones first.

use crate::{
    process::{self, cargo},
    workspace,
};
use anyhow::Result;
use std::{process::Command, time::Instant};

#[derive(clap::Args)]
pub struct Options {
    /// Also pack the crates, test the release build, and run each benchmark briefly
    #[arg(long)]
    full: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let start = Instant::now();
    let mut steps = steps(options)?;
    steps.iter_mut().try_for_each(process::run)?;
    eprintln!("ci: all {} steps passed in {} s", steps.len(), start.elapsed().as_secs());
    Ok(())
}

fn steps(options: &Options) -> Result<Vec<Command>> {
    let mut doc = cargo("doc --workspace --all-features --no-deps");
    doc.env("RUSTDOCFLAGS", "-D warnings");

    // This code exists only under valgrind's flag.
    let mut taint_lints = cargo(
        "clippy --package fastk1-surface --features force-backend --target-dir target/taint -- -D warnings",
    );
    taint_lints.env("CARGO_ENCODED_RUSTFLAGS", crate::audit::valgrind::FLAG);

    let mut steps = vec![
        cargo("fmt --all --check"),
        cargo("xtask tidy"),
        cargo("xtask codegen --check"),
        cargo("clippy --workspace --all-targets --all-features -- -D warnings"),
        taint_lints,
        doc,
    ];
    // In a build of the whole workspace, one crate's features can cover for another's missing ones.
    for krate in workspace::crates()? {
        steps.push(cargo(&format!("check --package {}", krate.name)));
        steps.push(cargo(&format!("check --package {} --no-default-features", krate.name)));
    }
    steps.extend([cargo("xtask test --require-vectors"), cargo("deny check licenses bans sources")]);
    steps.push(cargo("xtask audit"));
    steps.push(cargo("xtask consumer"));
    if options.full {
        steps.push(cargo("xtask package"));
        steps.extend([cargo("xtask test --require-vectors --release"), cargo("xtask bench --quick --all")]);
    }
    Ok(steps)
}
