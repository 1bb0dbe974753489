//! Programs that the chores need beyond Rust: found on the `PATH`, or installed under `target/tools`.

use crate::{process, workspace};
use anyhow::{Context, Result};
use std::{env, path::PathBuf, process::Command};

/// Where tools are installed: `FASTK1_TOOLS`, or else `target/tools`.
pub fn folder() -> PathBuf {
    env::var_os("FASTK1_TOOLS").map_or_else(|| workspace::root().join("target/tools"), PathBuf::from)
}

/// A program on the `PATH`.
pub fn find(program: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| path.is_file())
}

/// A program on the `PATH`, or an error that says how to install it.
pub fn require(program: &str, remedy: &str) -> Result<PathBuf> {
    find(program).with_context(|| format!("{program} is not installed: {remedy}"))
}

/// Installs pinned packages from PyPI into the tools' virtual environment, and returns its `bin` folder.
pub fn pip(requirements: &[&str]) -> Result<PathBuf> {
    let environment = folder().join("python");
    let bin = environment.join("bin");
    if !bin.join("pip").exists() {
        let python = require("python3", "`apt-get install python3 python3-venv`")?;
        process::run(Command::new(python).args(["-m", "venv"]).arg(&environment))?;
    }
    let mut install = Command::new(bin.join("pip"));
    process::run(install.args(["install", "--quiet", "--disable-pip-version-check"]).args(requirements))?;
    Ok(bin)
}
