//! ARM64's assembly and NEON, under qemu's user mode.

use super::{Suite, build::Target, estimates, require};
use crate::process;
use anyhow::{Context, Result};
use std::{fs, path::Path, process::Command};

const LINKER: &str = "aarch64-linux-gnu-gcc";

const SUITES: [Suite; 2] = [
    Suite { package: "base", filters: "", backends: "portable64,arm64" },
    Suite { package: "field", filters: "", backends: "arm64,neon" },
];

fn target() -> Result<Target> {
    require(LINKER, "gcc-aarch64-linux-gnu libc6-dev-arm64-cross")?;
    let flags = vec![format!("-Clinker={LINKER}")];
    Ok(Target::Foreign { triple: "aarch64-unknown-linux-gnu", standard_crates: "std", flags })
}

pub fn test() -> Result<()> {
    require("qemu-aarch64", "qemu-user")?;
    let target = target()?;
    let libc = String::from_utf8(process::output(Command::new(LINKER).arg("-print-file-name=libc.so.6"))?)?;
    let libc = fs::canonicalize(libc.trim())
        .context("ARM64's C library is missing: `apt-get install libc6-dev-arm64-cross`")?;
    let root = libc.ancestors().nth(2).context("ARM64's C library lies in no `lib` folder")?;
    let qemu = |program: &Path| {
        // The oldest ARM64, so that an optional instruction would trap.
        let mut qemu = Command::new("qemu-aarch64");
        qemu.args(["-cpu", "cortex-a53", "-L"]).arg(root).arg(program);
        qemu
    };
    let (suites, runner) = (target.suites()?, target.runner()?);
    SUITES.iter().try_for_each(|suite| suite.run(&mut qemu(&suites[suite.package])))?;
    ["arm64", "neon"].iter().try_for_each(|backend| process::run(qemu(&runner).args(["check", backend])))
}

pub fn figures() -> Result<()> {
    let cpus = ["cortex-a55", "neoverse-n1", "neoverse-n2", "neoverse-v1", "neoverse-v2", "apple-m1"];
    estimates::print(&target()?, "aarch64", &[("Portable64", 1), ("Arm64", 1), ("Neon", 2)], &cpus)
}
