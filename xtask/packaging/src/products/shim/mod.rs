//! The drop-in libsecp256k1.

mod headers;
mod libraries;
mod node;
mod programs;

use super::{Depth, Product};
use crate::{archive, process, readme, tools, workspace};
use anyhow::{Result, bail, ensure};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

pub const PRODUCTS: &[Product] = &[Product { name: "shim", lint, test, pack, try_out }];

const README: &str = "crates/shim/README.md";
const WARNINGS: [&str; 3] = ["-Wall", "-Wextra", "-Werror"];

/// What a command prints.
fn text(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8(process::output(command)?)?)
}

/// Each header stands alone, in the oldest C and in C++.
fn lint() -> Result<()> {
    for (compiler, language, standard) in [("cc", "c", "-std=c89"), ("c++", "c++", "-std=c++11")] {
        let mut compile = Command::new(compiler);
        compile.args(WARNINGS).args(["-pedantic", "-fsyntax-only", standard, "-x", language]);
        process::output(compile.args(headers::files(&headers::ours())?))?;
    }
    let example = tempfile::Builder::new().suffix(".c").tempfile()?;
    fs::write(&example, readme::example("docs/nodes.md", "c")?)?;
    let mut compile = Command::new("cc");
    process::output(
        compile.args(WARNINGS).args(["-fsyntax-only", "-I"]).arg(headers::ours()).arg(example.path()),
    )?;
    for manifest in [programs::MANIFEST, node::MANIFEST] {
        process::run(process::cargo("fmt --check --manifest-path").arg(manifest))?;
    }
    programs::lint()
}

/// The workspace's own lints do not reach a package outside it.
fn clippy(manifest: &str, target: &str) -> Command {
    process::cargo(&format!(
        "clippy --release --locked --all-targets --manifest-path {manifest} --target-dir {target} -- -D warnings"
    ))
}

fn test(depth: Depth) -> Result<Vec<String>> {
    headers::compare_with_libsecp256k1s()?;
    headers::require_a_test_for_each_symbol()?;
    if depth == Depth::Quick {
        return Ok(vec![
            "the built libraries, and the programs that run on them, need a release build".into(),
        ]);
    }
    let prefix = install()?;
    run_example(&prefix, tempfile::tempdir()?.path())?;
    programs::run_all(&prefix)?;
    if let Some(lack) = node::lack() {
        return Ok(vec![lack]);
    }
    node::lint()?;
    process::run(&mut node::program(&prefix, "check")?).map(|()| Vec::new())
}

/// Builds the libraries, and returns their prefix.
fn install() -> Result<PathBuf> {
    let prefix = workspace::root().join("target/shim/prefix");
    libraries::install(&prefix).map(|()| prefix)
}

/// The program that the rows `node_*` time.
pub fn benchmark() -> Result<Command> {
    if let Some(lack) = node::lack() {
        bail!(lack);
    }
    node::program(&install()?, "serve")
}

fn pack(dist: &Path) -> Result<()> {
    archive::pack(dist, "shim", |top| {
        fs::copy(workspace::root().join(README), top.join("README.md"))?;
        libraries::install(top)
    })
}

fn try_out(dist: &Path, empty: &Path) -> Result<()> {
    archive::unpack(&archive::path(dist, "shim")?, empty)?;
    run_example(empty, empty)
}

/// Builds the README's example with the flags of the pkg-config file, and runs it on each library.
fn run_example(prefix: &Path, folder: &Path) -> Result<()> {
    let (source, program) = (folder.join("example.c"), folder.join("example"));
    fs::write(&source, readme::example(README, "c")?)?;
    for is_static in [false, true] {
        let mut flags = Command::new(tools::require("pkg-config", "`apt-get install pkg-config`")?);
        flags.args(is_static.then_some("--static")).args(["--cflags", "--libs", "libsecp256k1"]);
        let flags = text(flags.env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig")))?;
        let mut compile = Command::new("cc");
        compile
            .args(WARNINGS)
            .arg(&source)
            .args(is_static.then_some("-static"))
            .args(flags.split_whitespace());
        process::run(compile.arg("-o").arg(&program))?;
        let printed = text(Command::new(&program).env("LD_LIBRARY_PATH", prefix.join("lib")))?;
        ensure!(printed == readme::example(README, "text")?, "the README's example printed `{printed}`");
    }
    Ok(())
}
