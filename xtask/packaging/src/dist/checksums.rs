//! `SHA256SUMS`, as `sha256sum --check` reads it.

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use std::{collections::BTreeMap, fs, path::Path};

const FILE: &str = "SHA256SUMS";

/// Writes the list for every file under `dist`, and returns it.
pub fn write(dist: &Path) -> Result<String> {
    let (mut sums, mut folders) = (BTreeMap::new(), vec![dist.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.is_dir() {
                folders.push(path);
            } else if !path.ends_with(FILE) {
                let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
                let sum = base16ct::lower::encode_string(&Sha256::digest(bytes));
                sums.insert(path.strip_prefix(dist)?.display().to_string(), sum);
            }
        }
    }
    let list = String::from_iter(sums.iter().map(|(name, sum)| format!("{sum}  {name}\n")));
    fs::write(dist.join(FILE), &list).context("cannot write the checksums")?;
    Ok(list)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_covers_subfolders_and_never_itself() {
        let dist = tempfile::tempdir().unwrap();
        fs::create_dir(dist.path().join("crates")).unwrap();
        fs::write(dist.path().join("crates/a"), "abc").unwrap();
        let expected = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  crates/a\n";
        assert_eq!([write(dist.path()).unwrap(), write(dist.path()).unwrap()], [expected; 2]);
    }
}
