//! Traces and the taint on the IFMA back ends, as valgrind cannot run them. The work is in `xtask/evidence/surface`.

use super::check::{Finding, Outcome, Scope};
use super::surface::{self, Build};
use super::{program, valgrind};
use crate::emulate::bochs;
use anyhow::{Result, ensure};
use std::{path::Path, process::Command, thread};

const BACK_ENDS: [&str; 2] = ["avx512ifma", "avxifma"];

pub(super) fn check(scope: &Scope) -> Result<Vec<Finding>> {
    if !surface::has_secrets(scope) {
        return Ok(Vec::new());
    }
    match back_ends() {
        Ok(back_ends) => natively(scope, "steps", scope.deep.then_some("--deep"), &back_ends),
        Err(reason) => Ok(vec![Finding::of("steps, IFMA", Ok(Outcome::NotRun(reason.into())))]),
    }
}

/// On this CPU for the back ends that it has, and in a deep audit in Bochs for the others.
pub(super) fn taint(scope: &Scope) -> Result<Vec<Finding>> {
    if !surface::has_secrets(scope) {
        return Ok(Vec::new());
    }
    let here = back_ends().unwrap_or_default();
    let mut findings =
        if here.is_empty() { Vec::new() } else { natively(scope, "taint", Some("--taint"), &here)? };
    let others = BACK_ENDS.into_iter().filter(|back_end| !here.contains(back_end));
    let not_deep = || "this CPU lacks it; `audit --deep --only taint` uses Bochs".into();
    if let Some(reason) = if scope.deep { bochs::missing_tool() } else { Some(not_deep()) } {
        let not_run =
            |back_end| Finding::of(format!("taint, {back_end}"), Ok(Outcome::NotRun(reason.clone())));
        findings.extend(others.map(not_run));
        return Ok(findings);
    }
    let runner = &valgrind::compile(scope, Build::RELEASE, "steps")?;
    thread::scope(|threads| {
        let running =
            Vec::from_iter(others.map(|back_end| threads.spawn(move || in_bochs(scope, runner, back_end))));
        for thread in running {
            findings.extend(thread.join().expect("it does not panic")?);
        }
        Ok(findings)
    })
}

fn natively(scope: &Scope, name: &str, option: Option<&str>, back_ends: &[&str]) -> Result<Vec<Finding>> {
    let mut runner = Command::new(valgrind::compile(scope, Build::RELEASE, "steps")?);
    let findings = program::findings(runner.args(&scope.krate).args(option))?;
    require(&findings, name, back_ends)?;
    Ok(findings)
}

fn in_bochs(scope: &Scope, runner: &Path, back_end: &str) -> Result<Vec<Finding>> {
    // The mnemonics would double the time, and multiply no point. A failure is a finding.
    let script = format!(
        "/steps --taint --skip mnemonics --backend {back_end} {} || true",
        scope.krate.as_deref().unwrap_or_default()
    );
    let mut findings = program::parse(&bochs::run(back_end, &[("steps", runner)], &script)?, true)?;
    require(&findings, "taint", &[back_end])?;
    findings.iter_mut().for_each(|finding| finding.name += ", in Bochs");
    Ok(findings)
}

/// The IFMA back ends whose instructions this CPU has, by the standard library's account rather than fastk1's.
pub fn back_ends() -> Result<Vec<&'static str>, &'static str> {
    #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
    {
        let wide = is_x86_feature_detected!("avx512ifma").then_some("avx512ifma");
        let found =
            Vec::from_iter(wide.into_iter().chain(is_x86_feature_detected!("avxifma").then_some("avxifma")));
        if found.is_empty() { Err("this CPU has neither AVX-512 IFMA nor AVX-IFMA") } else { Ok(found) }
    }
    #[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
    Err("its tracer is written for x86-64 Linux")
}

fn require(findings: &[Finding], name: &str, back_ends: &[&str]) -> Result<()> {
    for back_end in back_ends {
        let has_run = findings.iter().any(|finding| finding.name == format!("{name}, {back_end}"));
        ensure!(has_run, "the {back_end} back end did not run, though the CPU has its instructions");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_back_end_that_the_cpu_has_must_have_run() {
        let findings = [Finding::of("steps, avx512ifma", Ok(Outcome::Pass(String::new())))];
        assert!(require(&findings, "steps", &["avx512ifma"]).is_ok());
        assert!(require(&findings, "taint", &["avx512ifma"]).is_err());
        assert!(require(&findings, "steps", &["avx512ifma", "avxifma"]).is_err());
    }
}
