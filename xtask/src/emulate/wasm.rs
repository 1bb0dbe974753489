//! WebAssembly's `simd128`, under Node.

use super::{Suite, build::Target, require};
use crate::process;
use anyhow::{Result, ensure};
use std::{path::Path, process::Command};

/// Where Debian keeps WASI's C library, on which Rust's is built.
const LIBC: &str = "/usr/lib/wasm32-wasi";

/// The tests left out read files.
const SUITES: [Suite; 2] = [
    Suite { package: "base", filters: "", backends: "portable32" },
    Suite { package: "field", filters: "lanes:: lookup::", backends: "portable32,simd128" },
];

fn target() -> Result<Target> {
    require("node", "nodejs")?;
    ensure!(Path::new(LIBC).exists(), "WASI's C library is missing: `apt-get install wasi-libc`");
    let flags = format!(
        "-Ctarget-feature=+simd128 -Clink-self-contained=no -Clinker=rust-lld -L{LIBC} \
         -Clink-arg={LIBC}/crt1-command.o"
    );
    let flags = flags.split(' ').map(String::from).collect();
    Ok(Target::Foreign { triple: "wasm32-wasip1", standard_crates: "std,panic_abort", flags })
}

/// With the optimising compiler alone, so that no code is replaced while it is being timed.
fn node(program: &Path) -> Command {
    let mut node = Command::new("node");
    node.args(["--no-warnings", "--no-liftoff", "--eval", include_str!("wasi.js"), "--"]).arg(program);
    node
}

pub fn test() -> Result<()> {
    let target = target()?;
    let (suites, runner) = (target.suites()?, target.runner()?);
    SUITES.iter().try_for_each(|suite| suite.run(&mut node(&suites[suite.package])))?;
    show(node(&runner).args(["check", "simd128"]))
}

pub fn figures() -> Result<()> {
    show(node(&target()?.runner()?).args(["time", "simd128", "portable32"]))
}

fn show(command: &mut Command) -> Result<()> {
    process::output(command).map(|output| print!("{}", String::from_utf8_lossy(&output)))
}
