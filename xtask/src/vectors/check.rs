//! Compares the files on disk with the manifest.

use super::manifest::{Entry, Form};
use anyhow::{Result, ensure};
use std::{fs, path::PathBuf};

/// Checks each file in the first of `folders` that has it, and returns a summary. An extracted file may be
/// absent, because `fetch` cannot supply it.
pub fn all(entries: &[Entry], folders: &[PathBuf]) -> Result<String> {
    let (mut faults, mut absent) = (Vec::new(), Vec::new());
    for entry in entries {
        match folders.iter().map(|folder| folder.join(&entry.file)).find(|path| path.exists()) {
            Some(path) => {
                if let Err(error) = fs::read(&path).map_err(Into::into).and_then(|bytes| entry.verify(&bytes))
                {
                    faults.push(format!("{}: {error}", path.display()));
                }
            }
            None if entry.form == Form::Extracted => absent.push(entry.file.as_str()),
            None => faults.push(format!("{}: absent", entry.file)),
        }
    }
    ensure!(
        faults.is_empty(),
        "the vectors differ from the manifest:\n  {}\n`cargo xtask vectors fetch` puts good copies in {}",
        faults.join("\n  "),
        super::DOWNLOADS
    );
    let mut summary =
        format!("{} of {} files match the manifest", entries.len() - absent.len(), entries.len());
    if !absent.is_empty() {
        summary += &format!("; absent, and not downloadable: {}", absent.join(", "));
    }
    Ok(summary)
}

#[cfg(test)]
mod tests {
    use super::{super::manifest::sha256, *};

    fn check(file: &str, form: Form) -> Result<String> {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("good"), "data").unwrap();
        fs::write(folder.path().join("bad"), "date").unwrap();
        let entry = Entry { file: file.into(), origin: String::new(), sha256: sha256(b"data"), form };
        all(&[entry], &[folder.path().join("empty"), folder.path().into()])
    }

    #[test]
    fn a_changed_file_fails_whatever_its_form() {
        assert_eq!(check("good", Form::Verbatim).unwrap(), "1 of 1 files match the manifest");
        assert!(check("bad", Form::Extracted).unwrap_err().to_string().contains("bad: its SHA-256 is"));
    }

    #[test]
    fn an_absent_file_fails_if_it_can_be_fetched() {
        assert!(check("gone", Form::Verbatim).unwrap_err().to_string().contains("gone: absent"));
        assert!(check("gone", Form::Extracted).unwrap().ends_with("not downloadable: gone"));
    }
}
