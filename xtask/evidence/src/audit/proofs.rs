//! The theorems of `xtask/evidence/prove`, and the taint that valgrind cannot follow. `docs/proofs.md` describes both.

use super::check::{Finding, Outcome, Scope};
use super::{program, steps, traces};
use crate::process::{self, cargo};
use anyhow::Result;
use std::process::Command;

/// The crates that have theorems.
const PROVED: [&str; 6] = ["base", "field", "scalar", "group", "ct", "zk"];

pub fn solver_is_missing() -> Option<&'static str> {
    process::output(Command::new("z3").arg("--version"))
        .is_err()
        .then_some("z3 is missing: `apt-get install z3`")
}

/// A finding for each theorem, and last their totals.
pub fn theorems(scope: &Scope) -> Result<Vec<Finding>> {
    if !PROVED.iter().any(|folder| scope.includes(folder)) {
        return Ok(Vec::new());
    }
    if let Some(reason) = solver_is_missing() {
        return Ok(vec![Finding::of("theorems", Ok(Outcome::NotRun(reason.into())))]);
    }
    program::findings(cargo("run --quiet --profile test --package fastk1-prove --").args(&scope.krate))
}

/// Of the theorems that hold, the audit shows only the totals.
pub fn check(scope: &Scope) -> Result<Vec<Finding>> {
    let mut findings = theorems(scope)?;
    let totals = findings.pop();
    findings.retain(|finding| !matches!(finding.outcome, Outcome::Pass(_)));
    Ok(findings.into_iter().chain(totals).collect())
}

pub fn taint(scope: &Scope) -> Result<Vec<Finding>> {
    Ok(steps::taint(scope)?.into_iter().chain(traces::check_taint(scope)?).collect())
}
