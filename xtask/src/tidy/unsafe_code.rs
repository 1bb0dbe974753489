//! `unsafe` lives only under `src/backend/` in the lowest tiers and in the crates that face another language.
//! Every other crate forbids it.
//!
//! The rule reads tokens, so the word may appear in comments and strings, and cannot hide in a macro or
//! behind a `cfg` for another target.

use super::tiers;
use crate::workspace::Crate;
use anyhow::{Context, Result};
use proc_macro2::{TokenStream, TokenTree};
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

const HIGHEST_TIER_WITH_BACK_ENDS: usize = 3;

/// The crates that call a driver or are called from another language.
const FOREIGN_INTERFACES: [&str; 7] = ["boundary", "gpu-abi", "c", "shim", "duckdb", "python", "wasm"];

/// The text of each Rust file, by its path within the crate.
pub type Sources = BTreeMap<PathBuf, String>;

pub fn sources(crate_folder: &Path) -> Result<Sources> {
    let (mut sources, mut folders) = (Sources::new(), vec![crate_folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(&folder).with_context(|| format!("cannot list {}", folder.display()))? {
            let path = entry?.path();
            if path.is_dir() && path != crate_folder.join("target") {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let text =
                    fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
                sources.insert(path.strip_prefix(crate_folder)?.into(), text);
            }
        }
    }
    Ok(sources)
}

pub fn check(krate: &Crate, sources: &Sources) -> Vec<String> {
    if FOREIGN_INTERFACES.contains(&&*krate.folder) {
        return Vec::new();
    }
    let has_back_ends =
        tiers::of_folder(&krate.folder).is_some_and(|tier| tier <= HIGHEST_TIER_WITH_BACK_ENDS);
    let mut breaches = Vec::new();
    for (path, text) in sources {
        let file = path.display();
        let Ok(tokens) = text.parse::<TokenStream>() else {
            breaches.push(format!("{file} is not valid Rust"));
            continue;
        };
        if !(has_back_ends && path.starts_with("src/backend")) && mentions(tokens.clone(), "unsafe") {
            breaches.push(format!(
                "{file} uses `unsafe`, which belongs under src/backend/ in tiers 0 to {HIGHEST_TIER_WITH_BACK_ENDS}"
            ));
        }
        if !has_back_ends && krate.roots.contains(path) && !forbids_unsafe(tokens) {
            breaches.push(format!("{file} lacks `#![forbid(unsafe_code)]`"));
        }
    }
    breaches
}

fn mentions(tokens: TokenStream, word: &str) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == word,
        TokenTree::Group(group) => mentions(group.stream(), word),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}

fn forbids_unsafe(file: TokenStream) -> bool {
    Vec::from_iter(file).windows(3).any(|window| match window {
        [TokenTree::Punct(hash), TokenTree::Punct(bang), TokenTree::Group(attribute)] => {
            let is_forbid =
                attribute.stream().into_iter().next().is_some_and(|name| name.to_string() == "forbid");
            (hash.as_char(), bang.as_char()) == ('#', '!')
                && is_forbid
                && mentions(attribute.stream(), "unsafe_code")
        }
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNSAFE: &str = "fn f() { m!(unsafe { g() }) }";

    /// Checks a crate of one file, through the disk.
    fn check_file(folder: &str, path: &str, text: &str) -> String {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
        fs::write(root.path().join(path), text).unwrap();
        let krate = Crate { folder: folder.into(), roots: vec!["src/lib.rs".into()], ..Crate::default() };
        check(&krate, &sources(root.path()).unwrap()).concat()
    }

    #[test]
    fn unsafe_is_allowed_only_in_a_low_tiers_back_ends() {
        assert_eq!(check_file("ct", "src/backend/avx2/mod.rs", UNSAFE), "");
        for (folder, path) in [("ct", "src/lib.rs"), ("ct", "src/backend_x.rs"), ("keys", "src/backend/a.rs")]
        {
            assert!(check_file(folder, path, UNSAFE).contains("uses `unsafe`"), "{folder}/{path}");
        }
    }

    #[test]
    fn comments_and_strings_may_say_unsafe() {
        assert_eq!(
            check_file("field", "src/lib.rs", "//! unsafe\n/* unsafe */ const S: &str = \"unsafe\";"),
            ""
        );
    }

    #[test]
    fn a_higher_crate_must_forbid_unsafe_outright() {
        assert_eq!(check_file("keys", "src/lib.rs", "//! Keys.\n#![no_std]\n#![forbid(unsafe_code)]"), "");
        for text in
            ["// #![forbid(unsafe_code)]", "#![deny(unsafe_code)]", "#![cfg_attr(a, forbid(unsafe_code))]"]
        {
            assert!(check_file("keys", "src/lib.rs", text).contains("lacks"), "{text}");
        }
    }

    #[test]
    fn a_file_that_cannot_be_read_as_tokens_is_a_breach() {
        assert!(check_file("field", "src/lib.rs", "fn f() {").contains("not valid Rust"));
    }
}
