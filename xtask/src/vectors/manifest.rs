//! `vectors/MANIFEST.tsv`: each public file's origin, SHA-256 and licence.

use crate::workspace;
use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};
use std::{
    fs,
    path::{Component, Path},
};

/// How a file relates to its origin.
#[derive(Debug, PartialEq, Eq)]
pub enum Form {
    /// The same bytes.
    Verbatim,
    /// The content of a Zstandard file that the manifest also lists.
    Decompressed,
    /// Values copied out of a specification's text, by this template.
    Extracted(String),
}

#[derive(Debug)]
pub struct Entry {
    /// The path below the vectors' folder.
    pub file: String,
    /// `<repository>/<commit>/<path>`.
    pub origin: String,
    pub sha256: String,
    pub form: Form,
}

impl Entry {
    pub fn verify(&self, bytes: &[u8]) -> Result<()> {
        let found = sha256(bytes);
        ensure!(found == self.sha256, "its SHA-256 is {found}, but the manifest has {}", self.sha256);
        Ok(())
    }
}

pub fn sha256(bytes: &[u8]) -> String {
    base16ct::lower::encode_string(&Sha256::digest(bytes))
}

pub fn load() -> Result<Vec<Entry>> {
    let path = workspace::root().join("vectors/MANIFEST.tsv");
    let text = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let rows = text.lines().zip(1..).skip(1);
    rows.map(|(row, line)| parse(row).with_context(|| format!("{}, line {line}", path.display()))).collect()
}

fn parse(row: &str) -> Result<Entry> {
    let fields: Vec<_> = row.split('\t').collect();
    let [file, repository, commit, path, sha256, _licence, form, _cases] = fields[..] else {
        bail!("there are {} fields instead of 8", fields.len());
    };
    let stays_inside = Path::new(file).components().all(|part| matches!(part, Component::Normal(_)));
    ensure!(stays_inside && !file.is_empty(), "{file:?} is not a path inside the vectors' folder");
    let form = match form {
        "verbatim" => Form::Verbatim,
        "decompressed" => Form::Decompressed,
        "extracted" => {
            let template = format!("vectors/extracts/{}.json", file.split('/').next().unwrap_or(file));
            Form::Extracted(fs::read_to_string(workspace::root().join(&template)).context(template)?)
        }
        _ => bail!("the form {form:?} is not verbatim, decompressed or extracted"),
    };
    Ok(Entry {
        file: file.into(),
        origin: format!("{repository}/{commit}/{path}"),
        sha256: sha256.into(),
        form,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manifest_lists_the_archive_of_each_decompressed_file() {
        let entries = load().unwrap();
        let of_form = |form| entries.iter().filter(move |entry| entry.form == form);
        assert!(of_form(Form::Decompressed).count() >= 2);
        for entry in of_form(Form::Decompressed) {
            assert!(of_form(Form::Verbatim).any(|archive| archive.origin == entry.origin), "{entry:?}");
        }
    }

    #[test]
    fn a_bad_row_is_refused_with_its_cause() {
        for (row, cause) in [
            ("a\tb", "2 fields"),
            ("../a\tr\tc\tp\th\tMIT\tverbatim\t1", "not a path inside"),
            ("a\tr\tc\tp\th\tMIT\tcopied\t1", "\"copied\""),
            ("a/b\tr\tc\tp\th\tMIT\textracted\t1", "vectors/extracts/a.json"),
        ] {
            assert!(parse(row).unwrap_err().to_string().contains(cause), "{row}");
        }
    }
}
