//! WebAssembly with `simd128`, under Node.

use super::{build::Target, machine::Machine, require};
use anyhow::{Result, ensure};
use std::path::Path;

/// Where Debian keeps WASI's C library, on which Rust's is built.
const LIBC: &str = "/usr/lib/wasm32-wasi";

pub const TRIPLE: &str = "wasm32-wasip1";

pub fn machine() -> Result<Machine> {
    machine_with("+simd128")
}

/// `simd` turns that feature on or off.
pub fn machine_with(simd: &str) -> Result<Machine> {
    require("node", "nodejs")?;
    ensure!(Path::new(LIBC).exists(), "WASI's C library is missing: `apt-get install wasi-libc`");
    let flags = format!(
        "-Ctarget-feature={simd} -Clink-self-contained=no -Clinker=rust-lld -L{LIBC} \
         -Clink-arg={LIBC}/crt1-command.o"
    );
    let flags = flags.split(' ').map(String::from).collect();
    let target = Target::Foreign { triple: TRIPLE, standard_crates: "std,panic_abort", flags };
    // With the optimising compiler alone, so that no code is replaced while it is being timed.
    let arguments = ["--no-warnings", "--no-liftoff", "--eval", include_str!("wasi.js"), "--"];
    Ok(Machine {
        target,
        c: ("clang", "clang"),
        emulator: "node",
        arguments: arguments.map(Into::into).into(),
    })
}

pub fn test() -> Result<()> {
    machine()?.release_build(&["check", "simd128"])
}
