//! `cargo xtask emulate`: tests the back ends of other CPUs, each in an emulator.
//!
//! Each runs `xtask/evidence/emulated`, a release build of the whole library. Bochs also runs the tests of `base` and `field`;
//! on the other two, `cargo xtask cross` runs those of the whole core.

mod arm64;
pub mod bochs;
pub mod build;
mod estimates;
mod ifma;
mod listing;
pub mod machine;
pub mod qemu;
pub mod wasm;
pub mod wasm_bench;

pub use build::{STANDARD_LIBRARY_IS_MISSING, from_source, standard_library};

use crate::tools;
use anyhow::{Result, bail, ensure};
use std::time::Instant;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Cpu {
    /// AVX-512 IFMA, in Bochs
    Avx512,
    /// AVX-IFMA, in Bochs
    Avxifma,
    /// ARM64's assembly and NEON, in qemu
    Arm64,
    /// WebAssembly's simd128, in Node
    Wasm,
}

#[derive(clap::Args)]
pub struct Options {
    /// The CPU to emulate [default: each in turn]
    cpu: Option<Cpu>,
    /// Instead of testing, print the figures of docs/backends.md: llvm-mca's estimates for ARM64
    #[arg(long)]
    figures: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let cpus = options.cpu.map_or(vec![Cpu::Avx512, Cpu::Avxifma, Cpu::Arm64, Cpu::Wasm], |cpu| vec![cpu]);
    for cpu in cpus {
        let start = Instant::now();
        match (cpu, options.figures) {
            (Cpu::Avx512, false) => ifma::test("avx512ifma"),
            (Cpu::Avxifma, false) => ifma::test("avxifma"),
            (Cpu::Avx512 | Cpu::Avxifma | Cpu::Wasm, true) => {
                println!("{cpu:?} has no estimates: `cargo xtask bench` measures it");
                Ok(())
            }
            (Cpu::Arm64, false) => arm64::test(),
            (Cpu::Arm64, true) => arm64::figures(),
            (Cpu::Wasm, false) => wasm::test(),
        }?;
        eprintln!("emulate: {cpu:?} done in {} s", start.elapsed().as_secs());
    }
    Ok(())
}

/// Why a program cannot be used, if it is not on the path.
fn lacks(program: &str, packages: &str) -> Option<String> {
    let is_missing = tools::find(program).is_none();
    is_missing.then(|| format!("{program} is missing: `apt-get install --no-install-recommends {packages}`"))
}

/// Fails unless a program is on the path, with the command that installs Debian's `packages`.
pub fn require(program: &str, packages: &str) -> Result<()> {
    lacks(program, packages).map_or(Ok(()), |reason| bail!(reason))
}

/// A run of a test binary in Bochs.
struct Suite {
    package: &'static str,
    /// Parts of the tests' names, or none for all.
    filters: &'static str,
    /// The back ends on which its tests must pass.
    backends: &'static str,
}

impl Suite {
    fn arguments(&self) -> String {
        format!("--test-threads=1 --nocapture --format=terse {}", self.filters)
    }

    /// A filter that matches nothing is a success for the test runner, but not here.
    fn judge(&self, output: &str) -> Result<()> {
        let passed = output.split_once("test result: ok. ").and_then(|(_, rest)| rest.split(';').next());
        let Some(passed) = passed else { bail!("the tests of {} did not pass:\n{output}", self.package) };
        for backend in self.backends.split(',') {
            let has_run = output.lines().any(|line| line.ends_with(&format!("passed on back end {backend}")));
            ensure!(has_run, "no test of {} ran on {backend}", self.package);
        }
        println!("{}: tests of {}: {passed}", self.backends, self.package);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suite_must_pass_on_each_of_its_back_ends() {
        let suite = Suite { package: "field", filters: "", backends: "arm64,neon" };
        let (arm64, neon) = (".passed on back end arm64\n", "passed on back end neon\n");
        let end = "test result: ok. 2 passed; 0 failed";
        assert!(suite.judge(&[arm64, neon, end].concat()).is_ok());
        assert!(suite.judge(&[arm64, neon].concat()).unwrap_err().to_string().contains("did not pass"));
        assert_eq!(
            suite.judge(&[arm64, end].concat()).unwrap_err().to_string(),
            "no test of field ran on neon"
        );
    }

    #[test]
    fn a_missing_tool_comes_with_the_command_that_installs_it() {
        let message = require("no-such-emulator", "its-package").unwrap_err().to_string();
        assert!(message.contains("apt-get install") && message.contains("its-package"), "{message}");
    }
}
