//! The core's unit tests and suites, on another CPU, against libsecp256k1 compiled for that CPU.

use crate::emulate::build::{self, Program};
use crate::emulate::machine::Machine;
use crate::workspace::CORE;
use anyhow::{Context, Result, bail, ensure};

/// The C libraries, which build sooner at level 1. The Rust code keeps the `test` profile's level 2: in qemu, level 1
/// is up to six times slower.
const ORACLES: [&str; 2] = ["secp256k1-sys", "secp256k1-zkp-sys"];

/// `backends` are the ones to test, with commas between them. Each must be there.
pub fn run(machine: &Machine, backends: &str) -> Result<String> {
    let mut tally = Tally::default();
    for program in programs(machine)? {
        let mut command = machine.command(&program.path);
        command.args(["--test-threads=1", "--show-output"]).env("FASTK1_BACKENDS", backends);
        let output = command.output().context("cannot start the emulator")?;
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        ensure!(output.status.success(), "a test of {} failed ({}):\n{text}", program.folder, output.status);
        let passed = tally.add(&program.folder, &text)?;
        eprintln!("  {}, {}: {passed} passed", program.folder, program.name);
    }
    tally.summary(backends)
}

fn programs(machine: &Machine) -> Result<Vec<Program>> {
    let mut cargo = machine.target.cargo("test --no-run --lib --tests --all-features")?;
    let core = CORE.map(|folder| format!("fastk1-{folder}"));
    cargo.args(core.iter().flat_map(|package| ["--package", package]));
    for package in ORACLES {
        cargo.arg("--config").arg(format!("profile.test.package.{package}.opt-level=1"));
    }
    machine.add_c_compiler(&mut cargo)?;
    build::programs(cargo.env("CARGO_INCREMENTAL", "0"))
}

/// What the test runner has printed so far.
#[derive(Default)]
struct Tally {
    /// For each test that passed, its crate.
    passed: Vec<String>,
    backends: Vec<String>,
    left_out: Vec<String>,
}

impl Tally {
    /// Reads the output of one program, and returns how many of its tests passed.
    fn add(&mut self, folder: &str, output: &str) -> Result<usize> {
        let count = output.split_once("test result: ok. ").and_then(|(_, rest)| rest.split(' ').next());
        let Some(Ok(count)) = count.map(str::parse) else {
            bail!("the tests of {folder} did not finish:\n{output}");
        };
        self.passed.extend(vec![folder.to_owned(); count]);
        for line in output.lines() {
            self.backends.extend(line.split_once("passed on back end ").map(|(_, name)| name.to_owned()));
            let ignored = line.strip_prefix("test ").filter(|test| test.contains(" ... ignored"));
            let lacking = line.split_once("left out: ").map(|(_, what)| what);
            self.left_out.extend(ignored.or(lacking).map(|what| format!("{folder}: {what}")));
        }
        Ok(count)
    }

    fn summary(&self, backends: &str) -> Result<String> {
        for folder in CORE {
            ensure!(self.passed.iter().any(|passed| passed == folder), "no test of {folder} ran");
        }
        for backend in backends.split(',') {
            ensure!(self.backends.iter().any(|passed| passed == backend), "no test ran on {backend}");
        }
        let left_out = String::from_iter(self.left_out.iter().map(|what| format!("\n  LEFT OUT: {what}")));
        Ok(format!("{} tests passed, on {backends}{left_out}", self.passed.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PASSED: &str = "test a ... passed on back end neon\ntest result: ok. 2 passed; 0 failed\n";

    fn tally(folders: &[&str]) -> Tally {
        let mut tally = Tally::default();
        folders.iter().for_each(|folder| assert_eq!(tally.add(folder, PASSED).unwrap(), 2));
        tally
    }

    #[test]
    fn each_crate_and_each_back_end_must_have_run() {
        assert_eq!(tally(&CORE).summary("neon").unwrap(), "18 tests passed, on neon");
        assert_eq!(tally(&CORE).summary("neon,arm64").unwrap_err().to_string(), "no test ran on arm64");
        assert_eq!(tally(&CORE[1..]).summary("neon").unwrap_err().to_string(), "no test of base ran");
        assert!(tally(&[]).add("base", "running 2 tests\n").unwrap_err().to_string().contains("not finish"));
    }

    #[test]
    fn an_ignored_test_and_an_absent_file_are_named() {
        let mut tally = tally(&CORE);
        let output = format!("test b ... ignored, no threads\nleft out: c needs vectors/d\n{PASSED}");
        tally.add("keys", &output).unwrap();
        let expected = "LEFT OUT: keys: b ... ignored, no threads\n  LEFT OUT: keys: c needs vectors/d";
        assert!(tally.summary("neon").unwrap().ends_with(expected));
    }
}
