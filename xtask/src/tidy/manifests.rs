//! Each crate can be published, and does its own curve arithmetic.

use crate::workspace::Crate;

/// Libraries that implement the curve or bring in one that does. They may serve as oracles in tests.
const CURVE_LIBRARIES: &[&str] = &[
    "ark-secp256k1",
    "bitcoin",
    "crrl",
    "frost-secp256k1",
    "grin_secp256k1zkp",
    "k256",
    "libsecp256k1",
    "libsecp256k1-core",
    "openssl",
    "secp256k1",
    "secp256k1-sys",
    "secp256k1-zkp",
    "secp256k1-zkp-sys",
    "secp256kfun",
];

/// The crates whose job is to connect fastk1 to another library.
const ADAPTERS: &[&str] = &["bitcoin", "ethereum"];

pub fn check(krate: &Crate) -> Vec<String> {
    let mut breaches = Vec::new();
    for (holds, breach) in [
        (krate.may_publish, "it sets `publish = false`"),
        (krate.has_description, "it has no description"),
        (krate.has_licence, "it has no licence"),
    ] {
        breaches.extend((!holds).then(|| breach.to_owned()));
    }
    for dependency in &krate.dependencies {
        let name = dependency.name.as_str();
        // `cargo publish` drops a dev-dependency that has only a path.
        if !(dependency.has_version || dependency.is_dev && dependency.is_path) {
            breaches.push(format!("its dependency {name} has no version"));
        }
        if !dependency.is_dev && CURVE_LIBRARIES.contains(&name) && !ADAPTERS.contains(&&*krate.folder) {
            breaches.push(format!("{name} is another curve library, so it can only be a dev-dependency"));
        }
    }
    breaches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::Dependency;

    fn check_with(dependency: Dependency) -> Vec<String> {
        let complete =
            Crate { may_publish: true, has_description: true, has_licence: true, ..Crate::default() };
        check(&Crate { dependencies: vec![dependency], ..complete })
    }

    #[test]
    fn publishing_needs_consent_a_description_and_a_licence() {
        let expected = ["it sets `publish = false`", "it has no description", "it has no licence"];
        assert_eq!(check(&Crate::default()), expected);
    }

    #[test]
    fn only_a_dev_dependency_by_path_may_lack_a_version() {
        let unversioned =
            |is_dev, is_path| Dependency { name: "x".into(), is_dev, is_path, has_version: false };
        assert!(check_with(unversioned(true, true)).is_empty());
        assert_eq!(check_with(unversioned(false, true)), ["its dependency x has no version"]);
        assert_eq!(check_with(unversioned(true, false)), ["its dependency x has no version"]);
    }

    #[test]
    fn another_curve_library_is_only_for_tests() {
        let k256 = |is_dev| Dependency { name: "k256".into(), is_dev, is_path: false, has_version: true };
        assert!(check_with(k256(true)).is_empty());
        assert!(check_with(k256(false))[0].starts_with("k256 is another curve library"));
    }
}
