//! What one crate offers another is documented, and what is dangerous is off.

use super::unsafe_code::Sources;
use crate::workspace::{CORE, Crate};
use std::path::Path;

/// The files whose macros the stand-ins for `k256` use, and whose fields those macros name.
const MAY_HIDE: [&str; 2] = ["rustcrypto/src/operators.rs", "rustcrypto/src/fields.rs"];

/// It offers libsecp256k1's interface, which takes nonces and key pairs from its caller.
const MAY_TURN_ON_HAZMAT: &str = "shim";

const FRONT_PAGE: &str = "#![doc = include_str!(\"../README.md\")]";

const SECTIONS: [&str; 4] =
    ["What it guarantees", "What it assumes", "What a caller must uphold", "Evidence"];

const DISCLAIMER: &str = "outside the compatibility promise";

pub fn check(krate: &Crate, sources: &Sources, readme: &str) -> Vec<String> {
    let (folder, mut breaches) = (krate.folder.as_str(), Vec::new());
    let source = |path: &str| sources.get(Path::new(path)).map_or("", String::as_str);
    let root = source("src/lib.rs");
    for (path, text) in sources {
        if text.contains("doc(hidden)")
            && !MAY_HIDE.iter().any(|file| Path::new(folder).join(path) == Path::new(file))
        {
            breaches.push(format!("{} hides an item; document it in `backend`", path.display()));
        }
    }
    let pages = ["src/lib.rs", "src/backend.rs", "src/backend/mod.rs"].map(source);
    if root.contains("pub mod backend") && !pages.iter().any(|page| page.contains(DISCLAIMER)) {
        breaches.push(format!("its `backend` does not say that it is {DISCLAIMER}"));
    }
    if root.contains("mod hazmat") && !root.contains("#[cfg(feature = \"hazmat\")]\npub mod hazmat") {
        breaches.push("its `hazmat` is not behind the feature of that name".into());
    }
    if folder != MAY_TURN_ON_HAZMAT && krate.turns_on.iter().any(|feature| feature.ends_with("hazmat")) {
        breaches.push("it turns `hazmat` on, which Cargo then does for all its users".into());
    }
    if folder != "gpu-abi" && krate.turns_on.iter().any(|feature| feature.ends_with("protocols")) {
        breaches.push("it turns `protocols` on, so a scanner would build FROST and Bulletproofs".into());
    }
    if folder == "base" && sources.values().any(|text| text.contains("macro_export")) {
        breaches.push("it exports a macro, which a reader of the next tier would have to open".into());
    }
    if CORE.contains(&folder) {
        if !root.starts_with(FRONT_PAGE) {
            breaches.push("its README is not its front page".into());
        }
        let absent = SECTIONS.iter().filter(|section| !readme.contains(&format!("\n## {section}\n")));
        breaches.extend(absent.map(|section| format!("its README has no section \"{section}\"")));
    }
    breaches
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_root(folder: &str, text: &str, turns_on: &[&str]) -> String {
        let turns_on = turns_on.iter().map(|&feature| feature.into()).collect();
        let krate = Crate { folder: folder.into(), turns_on, ..Crate::default() };
        check(&krate, &Sources::from([("src/lib.rs".into(), text.into())]), "").concat()
    }

    #[test]
    fn what_a_crate_offers_is_visible_and_marked() {
        assert!(check_root("zk", "#[doc(hidden)]\npub fn f() {}", &[]).contains("hides an item"));
        assert!(check_root("zk", "pub mod backend {}", &[]).contains("does not say"));
        assert_eq!(check_root("zk", &format!("/// {DISCLAIMER}\npub mod backend {{}}"), &[]), "");
    }

    #[test]
    fn hazmat_is_off_but_for_the_drop_in() {
        assert!(check_root("zk", "pub mod hazmat;", &[]).contains("not behind the feature"));
        for feature in ["hazmat", "fastk1-keys/hazmat"] {
            assert!(check_root("zk", "", &[feature]).contains("turns `hazmat` on"));
            assert_eq!(check_root("shim", "", &[feature]), "");
        }
    }

    #[test]
    fn a_scanner_builds_no_protocol_and_base_exports_no_macro() {
        assert!(check_root("index", "", &["protocols"]).contains("turns `protocols` on"));
        assert!(check_root("base", "#[macro_export]", &[]).contains("exports a macro"));
    }

    #[test]
    fn a_core_crate_needs_its_readme() {
        let breaches = check_root("ct", "//! Secrets.", &[]);
        assert!(breaches.contains("not its front page") && breaches.contains("no section \"Evidence\""));
    }
}
