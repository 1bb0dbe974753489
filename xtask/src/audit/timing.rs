//! A statistical test of real running times, for what a model of branches and addresses leaves out.

use super::check::{Finding, Outcome, Scope};
use super::surface::{self, Build};
use crate::process;
use anyhow::{Result, bail};
use std::process::Command;

pub fn check(scope: &Scope) -> Result<Vec<Finding>> {
    if !scope.deep || !surface::has_secrets(scope) {
        return Ok(Vec::new());
    }
    process::output(&mut Build::RELEASE.command(scope, "timing", "timing", &[]))?;
    let runner = surface::folder("timing").join("release/timing");
    let report = process::output(Command::new(runner).args(&scope.krate))?;
    String::from_utf8(report)?.lines().map(finding).collect()
}

fn finding(line: &str) -> Result<Finding> {
    let [krate, verdict, name, figures] = Vec::from_iter(line.split('\t'))[..] else {
        bail!("the runner printed `{line}`");
    };
    let outcome = match (krate, verdict) {
        ("planted", "leaks") => Outcome::Pass(format!("planted and caught: {figures}")),
        ("planted", _) => Outcome::Fail(format!("planted and missed: {figures}")),
        (_, "clean") => Outcome::Pass(figures.into()),
        _ => Outcome::Fail(format!("its time depends on the secret: {figures}")),
    };
    Ok(Finding { name: format!("timing, {name}"), outcome })
}
