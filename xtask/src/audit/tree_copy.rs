//! Copies the working tree, for the checks that must not build or edit it in place.

use crate::workspace;
use anyhow::{Context, Result};
use std::{fs, path::Path};

/// Copies everything but Git's and Cargo's own folders.
pub fn to(destination: &Path) -> Result<()> {
    copy(workspace::root(), destination).with_context(|| format!("cannot copy to {}", destination.display()))
}

fn copy(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        let (from, to) = (from.join(&name), to.join(&name));
        match name.to_str() {
            Some(".git" | "target") => {}
            _ if from.is_dir() => copy(&from, &to)?,
            // `fs::copy` keeps the file's date on some systems, and Cargo would then trust an older build.
            _ => fs::write(to, fs::read(from)?)?,
        }
    }
    Ok(())
}
