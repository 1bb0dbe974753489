//! The IFMA back ends, in Bochs.

use super::{
    Suite, bochs,
    build::{self, Target},
};
use crate::audit::{secrets, steps};
use crate::process::{self, cargo};
use anyhow::{Context, Result};

pub fn test(back_end: &'static str) -> Result<()> {
    if back_end == "avxifma" && steps::back_ends().is_ok_and(|found| found == ["avx512ifma"]) {
        test_with_evex()?;
    }
    let (programs, runner, wipe) = (Target::Host.suites()?, Target::Host.runner()?, secrets::program()?);
    let contracts =
        build::programs(&mut Target::Host.cargo("test --no-run --package fastk1-field --lib")?)?.pop();
    let contracts = contracts.context("Cargo built no tests")?.path;
    // The first shows that the library picks the back end by itself, and the last that the prover's model of it is true.
    let suites =
        [("base", "choice:: a_job_runs"), ("field", "lanes:: lookup::"), ("contracts", "each_vector")]
            .map(|(package, filters)| Suite { package, filters, backends: back_end });
    let line = |suite: &Suite| {
        format!("FASTK1_BACKENDS={back_end} /{} {}\necho next:\n", suite.package, suite.arguments())
    };
    // The audit's search of memory comes last, as IFMA has the deepest frames. A leak fails the script.
    let script =
        String::from_iter(suites.iter().map(line)) + &format!("/runner check {back_end}\n/wipe --ifma");
    let programs = [
        ("base", &*programs["base"]),
        ("field", &programs["field"]),
        ("contracts", &contracts),
        ("runner", &runner),
        ("wipe", &wipe),
    ];
    let console = bochs::run(back_end, &programs, &script)?;
    let mut parts = console.split("next:\n");
    suites.iter().try_for_each(|suite| suite.judge(parts.next().unwrap_or_default()))?;
    print!("{}", parts.next().context("the runner printed nothing")?);
    Ok(())
}

/// The core's tests of AVX-IFMA's logic, on this CPU's 256-bit forms of the same instructions.
fn test_with_evex() -> Result<()> {
    let mut tests = cargo("test --test suite --target-dir=target/evex");
    tests.args(["field", "group", "ct", "ecdsa", "schnorr"].map(|name| format!("--package=fastk1-{name}")));
    // A suite fails if a back end that this variable names is absent.
    process::run(tests.env("CARGO_ENCODED_RUSTFLAGS", "--cfg=fastk1_evex").env("FASTK1_BACKENDS", "avxifma"))
}
