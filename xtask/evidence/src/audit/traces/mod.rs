//! Constant time on the targets that valgrind cannot run: each operation must take the same path and touch the
//! same addresses for every seed, and give the host's results.
//!
//! That finds only a leak that one of the seeds reaches, so on ARM64 and RV32 the taint is followed too.

mod compare;
mod disassembly;
mod elf;
mod native;
mod operands;
mod taint;
mod unicorn;
pub mod wasm;

use super::check::{Finding, Outcome, Scope};
use super::surface::{self, Build, Checks};
use super::valgrind;
use crate::{emulate, process};
use anyhow::Result;
use compare::{Machine, Operation};
use fastk1_shadow::{arm64, rv32};
use std::path::{Path, PathBuf};
use std::{process::Command, thread};
use unicorn::Cpu;

/// What firmware is built with.
const SMALL: Build = Build { opt_level: "s", lto: true, ..FAST };
const FAST: Build = Build { large_tables: false, ..Build::RELEASE };
const CHECKED: Build = Build { checks: Checks::Overflow, ..SMALL };

struct Target {
    name: &'static str,
    triple: &'static str,
    flags: &'static [&'static str],
    builds: &'static [Build],
    /// The flows of the operations that would take minutes to emulate.
    too_slow: &'static [&'static str],
    /// `None` for WebAssembly.
    cpu: Option<&'static Cpu>,
}

const ENTRY: &str = "-Clink-arg=--entry=run_operation";

const CORTEX_M0: Target = Target {
    name: "Cortex-M0",
    triple: "thumbv6m-none-eabi",
    flags: &[ENTRY],
    builds: &[FAST, SMALL, CHECKED],
    too_slow: &["Long", "Steered"],
    cpu: Some(&unicorn::CORTEX_M0),
};

const CORTEX_M3: Target = Target {
    name: "Cortex-M3",
    triple: "thumbv7m-none-eabi",
    // What a stable compiler gives RustCrypto. The switch that builds `core` would make it choose 64 bits.
    flags: &[ENTRY, r#"--cfg=cpubits="32""#],
    builds: &[FAST, SMALL, CHECKED],
    too_slow: &["Long"],
    cpu: Some(&unicorn::CORTEX_M3),
};

const ARM64: Target = Target {
    name: "ARM64",
    triple: "aarch64-unknown-none",
    // As under an operating system, where SHA-256 finds its instructions at run time.
    flags: &[ENTRY, "-Ctarget-feature=+sha2,-strict-align"],
    builds: &[Build::RELEASE],
    too_slow: &[],
    cpu: Some(&unicorn::CORTEX_A72),
};

const RV32: Target = Target {
    name: "RV32",
    triple: "riscv32imac-unknown-none-elf",
    flags: &[ENTRY],
    builds: &[FAST, SMALL, CHECKED],
    too_slow: &["Long"],
    cpu: Some(&unicorn::SIFIVE_E31),
};

const TARGETS: &[Target] = &[
    ARM64,
    CORTEX_M0,
    CORTEX_M3,
    RV32,
    Target {
        name: "WASM",
        triple: "wasm32-unknown-unknown",
        flags: &["-Clink-arg=--export=run_operation"],
        builds: &[Build::RELEASE],
        too_slow: &[],
        cpu: None,
    },
    Target {
        name: "WASM simd128",
        triple: "wasm32-unknown-unknown",
        flags: &["-Clink-arg=--export=run_operation", "-Ctarget-feature=+simd128"],
        builds: &[Build::RELEASE],
        too_slow: &[],
        cpu: None,
    },
];

/// The default has a plain build for Cortex-M0. It has no conditional move, so every choice that the compiler sees is a branch.
pub fn check(scope: &Scope) -> Result<Vec<Finding>> {
    if !surface::has_secrets(scope) {
        return Ok(Vec::new());
    }
    let mut findings = Vec::new();
    let Some(sources) = emulate::standard_library()? else {
        let reason = emulate::STANDARD_LIBRARY_IS_MISSING;
        findings.push(Finding::of("traces", Ok(Outcome::NotRun(reason.into()))));
        return Ok(findings);
    };
    let operations = list(scope, "planted")?;

    for target in if scope.deep { TARGETS } else { &[Target { builds: &[FAST], ..CORTEX_M0 }] } {
        for &build in target.builds {
            let name = format!("traces, {}, {build}", target.name);
            eprintln!("  {name}");
            findings.push(Finding::of(name, run(scope, target, build, &sources, &operations)));
        }
    }
    Ok(findings)
}

/// No instruction of Cortex-M3 whose time varies runs on a secret. The default has a user's plain build.
pub fn check_operands(scope: &Scope) -> Result<Vec<Finding>> {
    if !surface::has_secrets(scope) {
        return Ok(Vec::new());
    }
    let sources = match native_tools()? {
        Ok(sources) => sources,
        Err(reason) => return Ok(vec![Finding::of(CORTEX_M3.name, Ok(Outcome::NotRun(reason)))]),
    };
    let operations = list(scope, "planted operands")?;
    let finding = |&build| {
        let program = compile(scope, &CORTEX_M3, build, &sources, false);
        let outcome = program.and_then(|program| operands::check(&program, &operations));
        Finding::of(format!("{}, {build}", CORTEX_M3.name), outcome.map(Outcome::Pass))
    };
    Ok(CORTEX_M3.builds.iter().take(if scope.deep { usize::MAX } else { 1 }).map(finding).collect())
}

/// Follows the taint on both of ARM64's back ends; and to RV32's divisions, in a deep audit.
pub fn check_taint(scope: &Scope) -> Result<Vec<Finding>> {
    if !surface::has_secrets(scope) {
        return Ok(Vec::new());
    }
    let sources = match native_tools()? {
        Ok(sources) => sources,
        Err(reason) => return Ok(vec![Finding::of("taint, emulated", Ok(Outcome::NotRun(reason)))]),
    };
    let (operations, mut findings) = (list(scope, "planted for taint")?, Vec::new());
    let arm64 = (ARM64, arm64::MODEL, &[("arm64", 0), ("neon", taint::NEON)][..]);
    for (target, model, back_ends) in
        [arm64].into_iter().chain(scope.deep.then_some((RV32, rv32::MODEL, &[("RV32", 0)][..])))
    {
        let (program, cpu) =
            (compile(scope, &target, target.builds[0], &sources, true)?, target.cpu.expect("it has one"));
        let is_wanted = |it: &&Operation| {
            !target.too_slow.contains(&&*it.flow)
                && (!it.is_planted || target.name == ARM64.name || it.name.contains("division"))
        };
        let operations = Vec::from_iter(operations.iter().filter(is_wanted));
        let follow = |&(name, back_end): &(&str, u32)| {
            Finding::of(
                format!("taint, {name}"),
                taint::check(scope, cpu, &model, &program, back_end, &operations).map(Outcome::Pass),
            )
        };
        thread::scope(|threads| {
            let running = Vec::from_iter(back_ends.iter().map(|back_end| threads.spawn(|| follow(back_end))));
            findings.extend(running.into_iter().map(|thread| thread.join().expect("it does not panic")));
        });
    }
    Ok(findings)
}

/// The standard library's sources, or which tool for emulating machine code is missing.
pub fn native_tools() -> Result<Result<PathBuf, String>> {
    let sources = emulate::standard_library()?.ok_or(emulate::STANDARD_LIBRARY_IS_MISSING.into());
    Ok(native::missing_tool().map_or(sources, Err))
}

/// The host's runner shares its crates with valgrind's, which saves a build.
fn list(scope: &Scope, planted: &str) -> Result<Vec<Operation>> {
    compare::list(&valgrind::compile(scope, Build::RELEASE, "guest")?, scope, planted)
}

fn compile(scope: &Scope, target: &Target, build: Build, sources: &Path, for_taint: bool) -> Result<PathBuf> {
    let flags = [target.flags, for_taint.then_some(valgrind::FLAG).as_slice()].concat();
    let mut cargo = build.command(scope, "guest", "guest", &flags);
    cargo.args(for_taint.then_some("--features=force-backend"));
    emulate::from_source(&mut cargo, sources, "core,alloc", target.triple);
    process::output(&mut cargo)?;
    Ok(surface::folder("guest").join(target.triple).join("release/guest"))
}

fn run(
    scope: &Scope,
    target: &Target,
    build: Build,
    sources: &Path,
    operations: &[Operation],
) -> Result<Outcome> {
    if let Some(reason) = if target.cpu.is_some() { native::missing_tool() } else { wasm::missing_tool() } {
        return Ok(Outcome::NotRun(reason));
    }
    let program = compile(scope, target, build, sources, false)?;
    let mut machine: Box<dyn Machine> = match target.cpu {
        Some(cpu) => Box::new(native::Native::load(cpu, &program)?),
        None => Box::new(wasm::Wasm::load(&program.with_extension("wasm"))?),
    };
    compare::all(&mut *machine, operations, target.too_slow).map(Outcome::Pass)
}

/// Why a program cannot be used, if it is missing.
fn lacks(program: &str, package: &str) -> Option<String> {
    let found = process::output(Command::new(program).arg("--version")).is_ok();
    (!found).then(|| format!("{program} is missing: `apt-get install {package}`"))
}
