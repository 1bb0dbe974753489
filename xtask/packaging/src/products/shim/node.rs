//! Builds `xtask/evidence/shim/node`, which runs Bitcoin Core's script interpreter on the built library and on its own.

use super::libraries::SONAME;
use crate::{process, tools, vectors, workspace};
use anyhow::Result;
use std::{path::Path, process::Command};

pub const MANIFEST: &str = "xtask/evidence/shim/node/Cargo.toml";

const BUILDS: &str = "target/node";
const BLOCK: &str = "chain-bitcoin/mainnet-866342";

/// Why the program cannot run here.
pub fn lack() -> Option<String> {
    let has_block = |folder: &Path| {
        ["raw.bin", "spent_utxos.json"].iter().all(|file| folder.join(BLOCK).join(file).exists())
    };
    let mut boost = Command::new("c++");
    boost.args(["-E", "-include", "boost/version.hpp", "-x", "c++", "/dev/null"]);
    let lack = if ["cmake", "make"].iter().any(|tool| tools::find(tool).is_none())
        || process::output(&mut boost).is_err()
    {
        "CMake, a C++ compiler and Boost's headers: `apt-get install cmake make g++ libboost-dev`".into()
    } else if !vectors::search_path().iter().any(|folder| has_block(folder)) {
        format!("{BLOCK}: `cargo xtask vectors fetch`")
    } else {
        return None;
    };
    Some(format!("Bitcoin Core's interpreter needs {lack}"))
}

/// It needs all that a build does.
pub fn lint() -> Result<()> {
    process::run(&mut super::clippy(MANIFEST, BUILDS))
}

/// The command that does this job on the library under the prefix. The first build takes minutes, so there is one
/// profile, in a folder where no other flags are used.
pub fn program(prefix: &Path, job: &str) -> Result<Command> {
    let target = workspace::root().join(BUILDS);
    let mut build = process::cargo("build --release --locked --manifest-path");
    process::run(build.arg(MANIFEST).arg("--target-dir").arg(&target))?;
    let mut program = Command::new(target.join("release/fastk1-node"));
    program.arg(job).arg(prefix.join("lib").join(SONAME));
    Ok(program)
}
