//! `cargo xtask ci`: every check that a change must pass, the quick ones first.

use crate::process::{self, cargo};
use anyhow::{Result, ensure};
use std::{process::Command, thread, time::Instant};

#[derive(clap::Args)]
pub struct Options {
    /// Also test the release builds, every binding, other CPUs in emulators and the downloads, and run each benchmark
    #[arg(long)]
    full: bool,
    /// Pass although a suite lacks its data or its OpenCL runtime. It is still named
    #[arg(long)]
    allow_left_out: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let start = Instant::now();
    crate::audit::require_tools()?;
    let mut steps = steps(options);
    let count = if options.full {
        run_full(steps, start)?
    } else {
        steps.iter_mut().try_for_each(|step| run_step(step, start))?;
        steps.len()
    };
    eprintln!("ci: all {count} steps passed in {} s", start.elapsed().as_secs());
    Ok(())
}

/// It takes hours, so it shows every failure at once. Returns the number of steps.
fn run_full(mut steps: Vec<Command>, start: Instant) -> Result<usize> {
    let failures_of = |steps: &mut [Command]| {
        let errors = steps.iter_mut().filter_map(|step| run_step(step, start).err());
        Vec::from_iter(errors.map(|error| format!("{error:#}")))
    };
    // An emulator keeps only one core busy, so these run beside the other steps. The benchmarks run alone.
    let mut emulated = ["xtask cross", "xtask emulate"].map(cargo);
    let mut timed = [
        "xtask bench --quick --all",
        "xtask bench --quick --wasm",
        "xtask bench --gpu --backend opencl --items 2100 --rounds 0",
    ]
    .map(cargo);
    let mut failures = thread::scope(|threads| {
        let beside = threads.spawn(|| failures_of(&mut emulated));
        [failures_of(&mut steps), beside.join().expect("it does not panic")].concat()
    });
    failures.extend(failures_of(&mut timed));
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(steps.len() + emulated.len() + timed.len())
}

fn run_step(step: &mut Command, start: Instant) -> Result<()> {
    let outcome = process::run(step);
    let verdict = if outcome.is_ok() { "passed" } else { "FAILED" };
    eprintln!("ci: `{}` {verdict}; {} s so far", process::describe(step), start.elapsed().as_secs());
    outcome
}

fn steps(options: &Options) -> Vec<Command> {
    let mut doc = cargo("doc --workspace --all-features --no-deps");
    doc.env("RUSTDOCFLAGS", "-D warnings");

    // This code exists only under valgrind's flag.
    let mut taint_lints = cargo(
        "clippy --package fastk1-surface --features force-backend --target-dir target/taint -- -D warnings",
    );
    taint_lints.env("CARGO_ENCODED_RUSTFLAGS", crate::audit::valgrind::FLAG);

    let mut valgrind = Command::new("valgrind");
    valgrind.arg("--version");

    // Its result must not depend on a download. The steps before it have fetched the crates.
    let test =
        format!("xtask test --offline {}", if options.allow_left_out { "" } else { "--require-vectors" });
    let mut steps = vec![
        // The audit's other tools.
        valgrind,
        cargo("deny --version"),
        cargo("fmt --all --check"),
        cargo("clippy --workspace --all-targets --all-features -- -D warnings"),
        taint_lints,
        doc,
        cargo(&test),
        // The step above has run the crates' suites, and with both table sizes.
        cargo("xtask audit --skip suites"),
        cargo("xtask consumer"),
        cargo(if options.full { "xtask patches" } else { "xtask patches --quick" }),
        cargo("xtask gpu"),
        cargo(if options.full { "xtask bindings" } else { "xtask bindings --quick" }),
    ];
    if options.full {
        steps.extend((!options.allow_left_out).then(|| cargo("xtask vectors check")));
        steps.extend(["xtask package", &format!("{test} --release"), "xtask dist --check"].map(cargo));
        // Not beside the audit above: both build the emulated programs at the same paths.
        steps.push(cargo("xtask audit --deep --only traces"));
    }
    steps
}
