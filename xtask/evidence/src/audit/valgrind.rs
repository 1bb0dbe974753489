//! Taint tracking on the compiled code: no branch and no address may depend on a secret.

use super::check::{Finding, Outcome, Scope};
use super::steps;
use super::surface::{self, Build, Checks};
use crate::process;
use anyhow::{Context, Result, bail, ensure};
use std::{collections::BTreeMap, path::PathBuf, process::Command};

/// Makes `declassify` tell valgrind, and lets the ADX back end run although valgrind's `cpuid` hides it.
pub const FLAG: &str = "--cfg=fastk1_valgrind";

/// The default audit has the first two. Among those with no checks, any two of the settings meet in all four ways.
const BUILDS: &[Build] = &[
    Build::RELEASE,
    Build { checks: Checks::Overflow, ..Build::RELEASE },
    Build { checks: Checks::DebugAssertions, ..Build::RELEASE },
    Build { lto: true, large_tables: false, ..Build::RELEASE },
    Build { opt_level: "s", large_tables: false, ..Build::RELEASE },
    Build { opt_level: "s", lto: true, ..Build::RELEASE },
    Build { opt_level: "s", lto: true, large_tables: false, checks: Checks::Overflow },
];

/// With debug assertions these reach `subtle`'s own, that a `Choice` is 0 or 1. They are `fastk1-rustcrypto`'s.
const ASSERTING: &[&str] = &["ff for scalars", "ff for coordinates", "group traits"];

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

/// Builds a runner. Outside valgrind its requests do nothing.
pub(super) fn compile(scope: &Scope, build: Build, runner: &str) -> Result<PathBuf> {
    let flags = Vec::from_iter(cfg!(target_arch = "x86_64").then_some(FLAG));
    // Every runner of the build that `steps` shares has its feature, so that the library is compiled once.
    let is_shared = build == Build::RELEASE && (scope.deep || steps::back_ends().is_ok());
    let feature = if is_shared { "--features=steps" } else { "--features=force-backend" };
    process::output(build.command(scope, "taint", runner, &flags).arg(feature))?;
    Ok(surface::folder("taint").join("release").join(runner))
}

fn run(scope: &Scope, build: Build) -> Result<Outcome> {
    let runner = compile(scope, build, "taint")?;
    let log =
        surface::folder("taint").join(format!("memcheck {build}.log").replace(',', "").replace(' ', "-"));
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--error-limit=no"]).arg(format!("--log-file={}", log.display()));
    let report = process::output(valgrind.arg(runner).args(&scope.krate))?;

    let back_ends = ["portable64", "portable32", "adx", "avx2"];
    let excused = if build.checks == Checks::DebugAssertions { ASSERTING } else { &[] };
    judge(&String::from_utf8(report)?, &back_ends[..if has_avx2() { 4 } else { 2 }], excused)
        .map(Outcome::Pass)
        .with_context(|| format!("see {}, where the planted leaks come last", log.display()))
}

/// Reads the runner's lines. Each of the `required` back ends must have run. Only the `excused` may leak.
fn judge(report: &str, required: &[&str], excused: &[&str]) -> Result<String> {
    let (mut clean, mut caught, mut faults) = (BTreeMap::<_, usize>::new(), 0, Vec::new());
    for line in report.lines() {
        match Vec::from_iter(line.split('\t'))[..] {
            ["planted", "leaks", _] => caught += 1,
            ["planted", "clean", name] => faults.push(format!("{name} was planted and missed")),
            [back_end, "clean", _] => *clean.entry(back_end).or_default() += 1,
            [back_end, "leaks", name] if excused.contains(&name) => _ = clean.entry(back_end).or_default(),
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
    let limit =
        if excused.is_empty() { String::new() } else { format!("; LIMIT: not {}", excused.join(", ")) };
    Ok(format!("{operations} groups of operations on {back_ends}; {caught} planted leaks caught{limit}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOOD: &str = "adx\tclean\tk·G\nplanted\tleaks\ta branch\n";

    #[test]
    fn a_leak_a_missed_plant_or_an_absent_back_end_fails() {
        assert!(judge(GOOD, &["adx"], &[]).is_ok());
        let cause = |more: &str, required| {
            judge(&format!("{GOOD}{more}"), required, &["ff"]).unwrap_err().to_string()
        };
        assert_eq!(cause("adx\tleaks\tk·P", &["adx"]), "k·P leaks on adx");
        assert_eq!(cause("planted\tclean\tan index", &["adx"]), "an index was planted and missed");
        assert_eq!(cause("avx2\tunavailable\t", &["adx", "avx2"]), "the avx2 back end did not run");
    }
}
