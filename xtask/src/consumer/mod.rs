//! `cargo xtask consumer`: uses the library and the command as an outsider gets them, without this workspace's
//! profiles, lock file and unified features.

mod command;
mod library;
mod tables;

use anyhow::{Context, Result};

pub fn run() -> Result<()> {
    let folder = tempfile::tempdir().context("cannot create a temporary folder")?;
    library::check(folder.path())?;
    command::check(folder.path())?;
    println!("consumer: the library and the installed command work outside the checkout");
    Ok(())
}
