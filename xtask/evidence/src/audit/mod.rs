//! `cargo xtask audit`: replays the evidence that the crates are right and constant-time.

mod cargo_tests;
mod check;
mod deny;
mod dependencies;
mod differential;
mod exhaustive;
mod features;
mod limb_bounds;
mod parsers;
mod planted;
mod profile;
mod program;
mod proofs;
mod report;
mod reproducible;
mod safety_comments;
mod sbom;
pub mod secrets;
mod semver;
mod stack;
pub mod steps;
mod structure;
mod suites;
mod surface;
mod timing;
pub mod traces;
pub mod tree_copy;
pub mod valgrind;

pub use sbom::write_bill_of_materials;

use crate::workspace;
use anyhow::{Result, ensure};
use check::{Check, Finding, Outcome, Scope};
use profile::Profile;
use report::Section;
use std::{path::PathBuf, time::Instant};

/// Each check, by the name that `--only` takes.
#[rustfmt::skip]
const CHECKS: &[(&str, Check)] = &[
    ("suites", suites::check),

    // 1. Constant time.
    ("valgrind", valgrind::check),
    ("taint", proofs::taint),
    ("steps", steps::check),
    ("traces", traces::check),
    ("operands", traces::check_operands),
    ("timing", timing::check),

    // 2. The arithmetic, for every input.
    ("proofs", proofs::check),
    ("limb-bounds", limb_bounds::check),

    // 3. Exhaustive small groups.
    ("exhaustive", exhaustive::check),

    // 4. Differential tests.
    ("differential", differential::check),

    // 5. No panic, no overflow.
    ("parsers", parsers::check),
    ("stack", stack::check),

    // 6. Secrets.
    ("wipe", secrets::memory),
    ("misuse", secrets::misuse),

    // 7. Supply chain.
    ("deny", deny::check),
    ("tiers", structure::tiers),
    ("safety-comments", safety_comments::check),
    ("tables", structure::tables),
    ("features", features::check),
    ("semver", semver::check),
    ("sbom", sbom::check),
    ("reproducible", reproducible::check),

    // The checks themselves.
    ("planted", planted::check),
];

#[derive(clap::Args)]
pub struct Options {
    /// Audit only this crate, named by its folder under crates/
    #[arg(value_name = "CRATE")]
    krate: Option<String>,
    /// Also run the slow forms, and plant faults that the checks must catch
    #[arg(long)]
    deep: bool,
    /// Run only this check; may be repeated
    #[arg(long, value_name = "NAME", value_parser = names())]
    only: Vec<String>,
    /// Report this check as not run; may be repeated
    #[arg(long, value_name = "NAME", value_parser = names(), hide_possible_values = true)]
    skip: Vec<String>,
    /// Where to write the report [default: target/audit.json]
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Let `cargo deny` download the advisory database
    #[arg(long)]
    fetch_advisories: bool,
    /// Compare the public API with this commit [default: the last release's tag]
    #[arg(long, value_name = "REV")]
    baseline: Option<String>,
}

fn names() -> Vec<&'static str> {
    CHECKS.iter().map(|check| check.0).collect()
}

pub fn run(options: &Options) -> Result<()> {
    let scope = Scope {
        krate: options.krate.as_deref().map(known_folder).transpose()?,
        deep: options.deep,
        fetch_advisories: options.fetch_advisories,
        baseline: options.baseline.clone(),
    };
    let profile = Profile::of(&scope)?;
    let is_chosen = |name: &str| options.only.is_empty() || options.only.iter().any(|only| only == name);
    let checks: Vec<_> = CHECKS.iter().filter(|(name, _)| is_chosen(name)).collect();

    let mut sections = Vec::new();
    for (index, &&(name, check)) in checks.iter().enumerate() {
        eprintln!("audit [{}/{}] {name}", index + 1, checks.len());
        let is_skipped = options.skip.iter().any(|skip| skip == name);
        let section = run_check(name, if is_skipped { skipped } else { check }, &scope);
        eprintln!("audit [{}/{}] {}", index + 1, checks.len(), report::progress(&section));
        sections.push(section);
    }

    println!();
    profile.iter().for_each(|profile| println!("{profile}"));
    println!("{}", report::table(&sections));
    let path = options.json.clone().unwrap_or_else(|| workspace::root().join("target/audit.json"));
    report::write(&path, &report::json(&scope, profile.as_ref(), &sections))?;
    println!("The same as JSON: {}", path.display());
    report::verdict(&sections)
}

#[derive(clap::Args)]
pub struct Prove {
    /// Prove only this crate's theorems, named by its folder under crates/
    #[arg(value_name = "CRATE")]
    krate: Option<String>,
}

/// `cargo xtask prove`. Only the CPU may be the reason that something is not run.
pub fn prove(options: &Prove) -> Result<()> {
    let scope = Scope { krate: options.krate.as_deref().map(known_folder).transpose()?, ..Scope::default() };
    require_tools()?;
    let checks: [(_, Check); 3] =
        [("proofs", proofs::theorems), ("tables", structure::tables), ("taint", proofs::taint)];
    let sections = checks.map(|(name, check)| {
        eprintln!("prove: {name}");
        run_check(name, check, &scope)
    });
    println!("{}", report::table(&sections));
    report::verdict(&sections)
}

/// The audit reports a missing solver or emulator as "not run", which must not pass for a proof or in CI.
pub fn require_tools() -> Result<()> {
    proofs::solver_is_missing().map_or(Ok(()), |reason| Err(anyhow::Error::msg(reason)))?;
    traces::native_tools()?.map(drop).map_err(anyhow::Error::msg)
}

fn run_check(name: &'static str, check: Check, scope: &Scope) -> Section {
    let start = Instant::now();
    let findings = check(scope).unwrap_or_else(|error| vec![Finding::of(name, Err(error))]);
    Section { check: name, time: start.elapsed(), findings }
}

fn skipped(_: &Scope) -> Result<Vec<Finding>> {
    Ok(vec![Finding { name: "every row".into(), outcome: Outcome::NotRun("`--skip` names it".into()) }])
}

/// The folder of the crate that the user named, by its folder or by its package.
fn known_folder(name: &str) -> Result<String> {
    let mut crates = workspace::crates()?;
    let known = Vec::from_iter(crates.iter().map(|krate| krate.folder.as_str())).join(", ");
    crates.retain(|krate| krate.folder == name || krate.name == name);
    ensure!(!crates.is_empty(), "there is no crate `{name}`; the crates are {known}");
    Ok(crates.remove(0).folder)
}

impl Finding {
    /// An error becomes this row's failure, so that a check's other rows are still reported.
    fn of(name: impl Into<String>, outcome: Result<Outcome>) -> Self {
        Self {
            name: name.into(),
            outcome: outcome.unwrap_or_else(|error| Outcome::Fail(format!("{error:#}"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_crate_is_answered_with_the_known_ones() {
        assert_eq!(known_folder("fastk1-field").unwrap(), "field");
        let message = known_folder("feild").unwrap_err().to_string();
        assert!(message.contains("`feild`") && message.contains("field"), "{message}");
    }

    #[test]
    fn a_check_that_breaks_down_fails_the_audit() {
        let section = run_check("broken", |_| anyhow::bail!("no disk"), &Scope::default());
        assert!(matches!(&section.findings[0].outcome, Outcome::Fail(cause) if cause == "no disk"));
        assert!(report::progress(&section).contains("FAIL  no disk"));
        assert!(report::verdict(&[section]).is_err());
    }
}
