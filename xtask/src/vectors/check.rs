//! Compares the files on disk with the manifest.

use super::manifest::Entry;
use anyhow::{Result, ensure};
use std::{fs, path::PathBuf};

/// Checks each file in the first of `folders` that has it, and returns a summary.
pub fn all(entries: &[Entry], folders: &[PathBuf]) -> Result<String> {
    let mut faults = Vec::new();
    for entry in entries {
        match folders.iter().map(|folder| folder.join(&entry.file)).find(|path| path.exists()) {
            Some(path) => {
                if let Err(error) = fs::read(&path).map_err(Into::into).and_then(|bytes| entry.verify(&bytes))
                {
                    faults.push(format!("{}: {error}", path.display()));
                }
            }
            None => faults.push(format!("{}: absent", entry.file)),
        }
    }
    ensure!(
        faults.is_empty(),
        "the vectors differ from the manifest:\n  {}\n`cargo xtask vectors fetch` puts good copies in {}",
        faults.join("\n  "),
        super::DOWNLOADS
    );
    Ok(format!("all {} files match the manifest", entries.len()))
}

#[test]
fn a_changed_or_absent_file_fails() {
    use super::manifest::{Form, sha256};
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("good"), "data").unwrap();
    fs::write(folder.path().join("bad"), "date").unwrap();
    let check = |file: &str| {
        let entry =
            Entry { file: file.into(), origin: String::new(), sha256: sha256(b"data"), form: Form::Verbatim };
        all(&[entry], &[folder.path().join("empty"), folder.path().into()])
    };
    assert_eq!(check("good").unwrap(), "all 1 files match the manifest");
    assert!(check("bad").unwrap_err().to_string().contains("bad: its SHA-256 is"));
    assert!(check("gone").unwrap_err().to_string().contains("gone: absent"));
}
