//! The public API keeps its promises since a commit, by `cargo semver-checks`.

use super::check::{Finding, Outcome, Scope};
use crate::{
    process::{self, cargo},
    workspace,
};
use anyhow::{Context, Result};
use std::process::Command;

pub fn check(scope: &Scope) -> Result<Vec<Finding>> {
    let mut libraries = scope.crates()?;
    libraries.retain(|krate| krate.may_publish && krate.roots.iter().any(|root| root.ends_with("lib.rs")));
    Ok(Vec::from_iter(
        (!libraries.is_empty()).then(|| Finding::of("semantic versioning", compare(scope, &libraries))),
    ))
}

fn compare(scope: &Scope, libraries: &[workspace::Crate]) -> Result<Outcome> {
    let last_release = || git(&["describe", "--tags", "--abbrev=0", "--match", "v[0-9]*"]).ok();
    let Some(baseline) = scope.baseline.clone().or_else(last_release) else {
        return Ok(Outcome::NotRun("there is no release tag yet; `--baseline REV` names a commit".into()));
    };
    let commit = git(&["rev-parse", "--verify", "--end-of-options", &format!("{baseline}^{{commit}}")])
        .with_context(|| format!("`{baseline}` is not a commit"))?;
    if process::output(&mut cargo("semver-checks --version")).is_err() {
        let reason = "cargo-semver-checks is missing: `cargo install --locked cargo-semver-checks`";
        return Ok(Outcome::NotRun(reason.into()));
    }
    let is_old = |krate: &&workspace::Crate| {
        git(&["cat-file", "-e", &format!("{commit}:crates/{}", krate.folder)]).is_ok()
    };
    let packages = Vec::from_iter(libraries.iter().filter(is_old).map(|krate| &krate.name));
    if packages.is_empty() {
        return Ok(Outcome::NotRun(format!("{baseline} has no such crate")));
    }
    let mut command = cargo(&format!("semver-checks --baseline-rev {commit}"));
    process::run(command.args(packages.iter().flat_map(|name| ["--package", name])))?;
    Ok(Outcome::Pass(format!("against {baseline}; crates: {}", packages.len())))
}

fn git(arguments: &[&str]) -> Result<String> {
    let output = process::output(Command::new("git").current_dir(workspace::root()).args(arguments))?;
    Ok(String::from_utf8(output)?.trim().into())
}
