//! `cargo xtask package`: packs each crate as a release would, and builds it from its archive. Nothing is uploaded.

use crate::{
    process::{self, cargo},
    workspace,
};
use anyhow::{Context, Result, ensure};

pub fn run() -> Result<()> {
    let crates = workspace::crates()?;
    for krate in &crates {
        let list = process::output(cargo("package --list --allow-dirty --package").arg(&krate.name))?;
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            ensure!(
                String::from_utf8_lossy(&list).lines().any(|file| file == licence),
                "{} lacks {licence}; link it into crates/{} and add it to `include`",
                krate.name,
                krate.folder
            );
        }
    }
    // Cargo takes a packed version to be immutable, so a kept folder could supply an earlier run's build of it.
    let target = tempfile::tempdir().context("cannot create a temporary folder")?;
    let mut command = cargo("package --allow-dirty");
    command.args(crates.iter().flat_map(|krate| ["--package", &krate.name]));
    process::run(command.env("CARGO_TARGET_DIR", target.path()))
}
