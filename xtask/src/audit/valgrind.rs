//! Taint tracking on the compiled code: no branch and no address may depend on a secret.

use super::check::{Finding, Outcome, Scope};
use super::surface::{self, Build};
use crate::process;
use anyhow::{Context, Result, bail, ensure};
use std::{collections::BTreeMap, process::Command};

/// Makes `declassify` tell valgrind, and lets the ADX back end run although valgrind's `cpuid` hides it.
pub const FLAG: &str = "--cfg=fastk1_valgrind";

/// The default audit has the first two. Any two of the settings meet in all four ways.
const BUILDS: &[Build] = &[
    Build::RELEASE,
    Build { overflow_checks: true, ..Build::RELEASE },
    Build { opt_level: "3", lto: true, large_tables: false, overflow_checks: true },
    Build { opt_level: "s", lto: false, large_tables: false, overflow_checks: false },
    Build { opt_level: "s", lto: true, large_tables: true, overflow_checks: false },
    Build { opt_level: "s", lto: false, large_tables: true, overflow_checks: true },
];

pub fn check(scope: &Scope) -> Result<Vec<Finding>> {
    if !surface::has_secrets(scope) {
        return Ok(Vec::new());
    }
    let not_run = |name: &str, reason: &str| Finding::of(name, Ok(Outcome::NotRun(reason.into())));
    if !cfg!(all(target_arch = "x86_64", target_os = "linux")) {
        return Ok(vec![not_run("taint", "its client requests are written for x86-64 Linux")]);
    }
    if process::output(Command::new("valgrind").arg("--version")).is_err() {
        return Ok(vec![not_run("taint", "valgrind is missing: `apt-get install valgrind`")]);
    }
    let builds = if scope.deep { BUILDS } else { &BUILDS[..2] };
    let mut findings =
        Vec::from_iter(builds.iter().map(|build| Finding::of(format!("taint, {build}"), run(scope, *build))));
    if !has_avx2() {
        findings.push(not_run("taint, adx and avx2", "this CPU lacks AVX2"));
    }
    Ok(findings)
}

fn has_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

fn run(scope: &Scope, build: Build) -> Result<Outcome> {
    process::output(build.command(scope, "taint", &[FLAG]).arg("--features=force-backend"))?;
    let folder = surface::folder("taint");
    let log = folder.join(format!("memcheck-{build}.log").replace(", ", "-").replace(' ', "-"));
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--error-limit=no"]).arg(format!("--log-file={}", log.display()));
    let report = process::output(valgrind.arg(folder.join("release/taint")).args(&scope.krate))?;

    let back_ends = ["portable64", "portable32", "adx", "avx2"];
    judge(&String::from_utf8(report)?, &back_ends[..if has_avx2() { 4 } else { 2 }])
        .map(Outcome::Pass)
        .with_context(|| format!("see {}, where the planted leaks come last", log.display()))
}

/// Reads the runner's lines. Each of the `required` back ends must have run.
fn judge(report: &str, required: &[&str]) -> Result<String> {
    let (mut clean, mut caught, mut faults) = (BTreeMap::<_, usize>::new(), 0, Vec::new());
    for line in report.lines() {
        match Vec::from_iter(line.split('\t'))[..] {
            ["planted", "leaks", _] => caught += 1,
            ["planted", "clean", name] => faults.push(format!("{name} was planted and missed")),
            [back_end, "clean", _] => *clean.entry(back_end).or_default() += 1,
            [back_end, "leaks", name] => faults.push(format!("{name} leaks on {back_end}")),
            [_, "unavailable", _] => {}
            _ => bail!("the runner printed `{line}`"),
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("; "));
    for back_end in required {
        ensure!(clean.contains_key(back_end), "the {back_end} back end did not run");
    }
    ensure!(caught > 0, "no planted leak ran");
    let (operations, back_ends) = (clean[required[0]], Vec::from_iter(clean.into_keys()).join(", "));
    Ok(format!("{operations} groups of operations on {back_ends}; {caught} planted leaks caught"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOOD: &str = "adx\tclean\tk·G\nplanted\tleaks\ta branch\n";

    #[test]
    fn a_leak_a_missed_plant_or_an_absent_back_end_fails() {
        assert!(judge(GOOD, &["adx"]).is_ok());
        let cause = |more: &str, required| judge(&format!("{GOOD}{more}"), required).unwrap_err().to_string();
        assert_eq!(cause("adx\tleaks\tk·P", &["adx"]), "k·P leaks on adx");
        assert_eq!(cause("planted\tclean\tan index", &["adx"]), "an index was planted and missed");
        assert_eq!(cause("avx2\tunavailable\t", &["adx", "avx2"]), "the avx2 back end did not run");
    }
}
