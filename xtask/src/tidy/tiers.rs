//! A crate depends only on lower tiers, so that an auditor can read the workspace from the bottom up.

use crate::workspace::Crate;

/// The folders under `crates/`, by tier.
const TIERS: [&[&str]; 11] = [
    &["base"],
    &["field", "scalar", "hash"],
    &["group"],
    &["ct"],
    &["keys", "boundary"],
    &["ecdsa", "schnorr", "bip32", "bip324", "taproot", "tx", "dleq", "ecies"],
    &["bip352", "multiparty", "zk", "queue"],
    &["musig2", "frost"],
    &["coins", "gpu-abi"],
    &["fastk1", "index"],
    &["cli", "bitcoin", "ethereum", "rustcrypto", "c", "shim", "duckdb", "python", "wasm"],
];

pub fn of_folder(folder: &str) -> Option<usize> {
    TIERS.iter().position(|folders| folders.contains(&folder))
}

fn of_package(name: &str) -> Option<usize> {
    TIERS.iter().position(|folders| folders.iter().any(|folder| package_name(folder) == name))
}

fn package_name(folder: &str) -> String {
    if folder == "fastk1" { folder.into() } else { format!("fastk1-{folder}") }
}

pub fn check(krate: &Crate) -> Vec<String> {
    let Some(tier) = of_folder(&krate.folder) else {
        return vec![format!("it has no tier; add it to the table in {}", file!())];
    };
    let mut breaches = Vec::new();
    if krate.name != package_name(&krate.folder) {
        breaches.push(format!("the package is {}, but must be {}", krate.name, package_name(&krate.folder)));
    }
    for dependency in krate.dependencies.iter().filter(|dependency| !dependency.is_dev) {
        let name = &dependency.name;
        match of_package(name) {
            Some(other) if other >= tier => {
                breaches.push(format!("it is in tier {tier}, so it cannot depend on {name} in tier {other}"));
            }
            None if dependency.is_path => breaches.push(format!("it depends on {name}, which has no tier")),
            _ => {}
        }
    }
    breaches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::Dependency;

    fn depending(folder: &str, name: &str, is_dev: bool) -> Crate {
        let dependencies = vec![Dependency { name: name.into(), is_dev, is_path: true, has_version: true }];
        Crate { name: package_name(folder), folder: folder.into(), dependencies, ..Crate::default() }
    }

    #[track_caller]
    fn assert_breach(krate: &Crate, words: &str) {
        let breaches = check(krate);
        assert!(breaches.len() == 1 && breaches[0].contains(words), "{breaches:?}");
    }

    #[test]
    fn lower_tiers_and_dev_dependencies_are_allowed() {
        assert!(check(&depending("cli", "fastk1", false)).is_empty());
        assert!(check(&depending("field", "fastk1-keys", true)).is_empty());
    }

    #[test]
    fn the_same_tier_and_higher_ones_are_refused() {
        assert_breach(&depending("field", "fastk1-scalar", false), "fastk1-scalar in tier 1");
        assert_breach(&depending("group", "fastk1-ct", false), "fastk1-ct in tier 3");
    }

    #[test]
    fn a_crate_or_a_dependency_without_a_tier_is_refused() {
        assert_breach(&depending("novel", "fastk1-base", false), "it has no tier");
        assert_breach(&depending("keys", "fastk1-testkit", false), "fastk1-testkit, which has no tier");
    }

    #[test]
    fn a_package_is_named_after_its_folder() {
        let krate = Crate { name: "keys".into(), ..depending("keys", "fastk1-ct", false) };
        assert_breach(&krate, "must be fastk1-keys");
    }
}
