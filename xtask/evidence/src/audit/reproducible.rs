//! Two builds of the `fastk1` command from nothing, in different folders, give the same bytes.
//!
//! Both use one compiler and one Cargo home. The paths of dependencies' sources are in their panic messages, so a
//! build with another home needs `--remap-path-prefix`.

use super::{
    check::{Finding, Outcome, Scope},
    tree_copy,
};
use crate::process::{self, cargo};
use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use std::{env::consts::EXE_SUFFIX, fs, path::Path};

pub fn check(scope: &Scope) -> Result<Vec<Finding>> {
    if !scope.includes("cli") {
        return Ok(Vec::new());
    }
    let outcome = if scope.deep { compare() } else { Ok(Outcome::NotRun("it needs `--deep`".into())) };
    Ok(vec![Finding::of("two builds, the same bytes", outcome)])
}

fn compare() -> Result<Outcome> {
    let folder = tempfile::tempdir().context("cannot create a folder for the builds")?;
    let (first, second) =
        (build(&folder.path().join("a"))?, build(&folder.path().join("deeper/and-longer"))?);
    let digest = |bytes| base16ct::lower::encode_string(&Sha256::digest(bytes));
    ensure!(first == second, "the builds differ: SHA-256 {} and {}", digest(&first), digest(&second));
    Ok(Outcome::Pass(format!("{} bytes, SHA-256 {}", first.len(), digest(&first))))
}

fn build(tree: &Path) -> Result<Vec<u8>> {
    tree_copy::to(tree)?;
    let mut command = cargo("build --quiet --release --locked --package fastk1-cli --target-dir target");
    // A compiler cache would hand the second build the first one's objects.
    process::run(command.current_dir(tree).env("RUSTC_WRAPPER", ""))?;
    fs::read(tree.join(format!("target/release/fastk1{EXE_SUFFIX}"))).context("cannot read the built command")
}
