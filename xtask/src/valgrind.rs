//! `cargo xtask valgrind`: checks the compiled code for branches and addresses that depend on a secret.

use crate::{
    process::{self, cargo},
    workspace,
};
use anyhow::{Context, Result, ensure};
use std::process::Command;

#[derive(clap::Args)]
pub struct Options {
    /// Also check opt-level s, link-time optimisation and the small tables
    #[arg(long)]
    matrix: bool,
}

/// Makes `declassify` tell valgrind, and lets the ADX back end run although valgrind's `cpuid` hides it.
pub const FLAG: &str = "--cfg=fastk1_valgrind";

struct Build {
    opt_level: &'static str,
    lto: bool,
    large_tables: bool,
}

/// The first is what `cargo build --release` gives a user.
const BUILDS: &[Build] = &[
    Build { opt_level: "3", lto: false, large_tables: true },
    Build { opt_level: "3", lto: true, large_tables: false },
    Build { opt_level: "s", lto: false, large_tables: false },
    Build { opt_level: "s", lto: true, large_tables: true },
];

pub fn run(options: &Options) -> Result<()> {
    ensure!(cfg!(all(target_arch = "x86_64", target_os = "linux")), "this check runs on x86-64 Linux only");
    process::output(Command::new("valgrind").arg("--version")).context("try `apt-get install valgrind`")?;
    BUILDS.iter().take(if options.matrix { BUILDS.len() } else { 1 }).try_for_each(check)
}

fn check(&Build { opt_level, lto, large_tables }: &Build) -> Result<()> {
    eprintln!("valgrind: opt-level {opt_level}, LTO {lto}, large tables {large_tables}");
    // A folder of its own, so that the flag does not make Cargo rebuild everything else.
    let folder = workspace::root().join("target/valgrind");
    let mut build = cargo("build --release --package fastk1-taint --target-dir");
    build.arg(&folder).args(large_tables.then_some("--features=large-tables"));
    build.env("CARGO_ENCODED_RUSTFLAGS", FLAG).envs([
        ("CARGO_PROFILE_RELEASE_OPT_LEVEL", opt_level),
        ("CARGO_PROFILE_RELEASE_LTO", if lto { "fat" } else { "false" }),
    ]);
    process::run(&mut build)?;

    let log = folder.join("memcheck.log");
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--error-limit=no"]).arg(format!("--log-file={}", log.display()));
    process::run(valgrind.arg(folder.join("release/fastk1-taint")))
        .with_context(|| format!("{} shows where; the planted leaks come last", log.display()))
}
