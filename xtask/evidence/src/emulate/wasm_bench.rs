//! `cargo xtask bench --wasm`: the benchmark's rows under Node, with libsecp256k1 compiled to WebAssembly too.

use super::{require, wasm};
use crate::vectors;
use anyhow::{Context, Result, ensure};
use std::{
    env, fs,
    process::{Command, Stdio},
};
use xtask::bench::{self, Builder, Wasi};

pub fn run(options: &bench::Options) -> Result<()> {
    for flag in ["--all", "--peers", "--outside"] {
        ensure!(!options.has(flag), "--wasm has only the rows beside libsecp256k1, and takes no {flag}");
    }
    // A module without the vector instructions is other code, not just another choice in the same code.
    let is_plain = options.value("--backend") == Some("portable32");
    let machine = wasm::machine_with(if is_plain { "-simd128" } else { "+simd128" })?;
    let configure =
        |cargo: &mut Command| machine.target.configure(cargo).and_then(|()| machine.add_c_compiler(cargo));
    let wasi = Some(Wasi { triple: wasm::TRIPLE, configure: &configure });
    let builder = Builder { is_offline: options.has("--offline"), is_outside: false, peers: &[], wasi };
    vectors::fetch_if_absent(bench::BLOCK, builder.is_offline)?;

    let mut ours = machine.command(&builder.on_working_tree()?);
    ours.args(&options.arguments);
    let Some(revision) = options.value("--against") else { return finish(&mut ours) };

    // A module cannot start a program, so this one joins the two.
    let mut earlier = machine.command(&builder.on_commit(revision)?);
    let mut earlier = on_one_core(earlier.arg("--serve"))?;
    let mut earlier =
        earlier.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().context("cannot start Node")?;
    let (requests, answers) = earlier.stdin.take().zip(earlier.stdout.take()).context("no pipe")?;
    let outcome = finish(on_one_core(ours.arg("--against-program=-"))?.stdin(answers).stdout(requests));
    earlier.wait()?;
    outcome
}

/// A shared machine's cores differ in speed.
fn on_one_core(command: &Command) -> Result<Command> {
    require("taskset", "util-linux")?;
    let status = fs::read_to_string("/proc/self/status")?;
    let (_, allowed) =
        status.split_once("Cpus_allowed_list:").context("Linux names no CPU for this process")?;
    let first = String::from_iter(allowed.trim_start().chars().take_while(char::is_ascii_digit));
    let mut held = Command::new("taskset");
    held.args(["--cpu-list", &first]).arg(command.get_program()).args(command.get_args());
    Ok(held)
}

fn finish(node: &mut Command) -> Result<()> {
    let status = node.env("PWD", env::current_dir()?).status().context("cannot start Node")?;
    ensure!(status.success(), "the benchmark failed ({status}), for the reason above");
    Ok(())
}
