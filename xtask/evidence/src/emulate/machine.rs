//! Another CPU with an operating system: how to build a program for it, and how to run one.

use super::{build::Target, require};
use crate::process;
use anyhow::Result;
use std::{ffi::OsString, path::Path, process::Command};

pub struct Machine {
    pub target: Target,
    /// The C compiler, and the packages that hold it.
    pub(super) c: (&'static str, &'static str),
    pub(super) emulator: &'static str,
    /// What comes before the program.
    pub(super) arguments: Vec<OsString>,
}

impl Machine {
    /// Lets Cargo build libsecp256k1 for this CPU.
    pub fn add_c_compiler(&self, cargo: &mut Command) -> Result<()> {
        require(self.c.0, self.c.1)?;
        // It brings its own headers for WebAssembly, and must not find the host's. Its 128-bit products would be calls
        // into the standard library there.
        cargo.env("CFLAGS_wasm32_wasip1", "-ffreestanding -DUSE_FORCE_WIDEMUL_INT64");
        cargo.env("TARGET_CC", self.c.0);
        Ok(())
    }

    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(self.emulator);
        command.args(&self.arguments).arg(program);
        command
    }

    /// Runs `xtask/evidence/emulated`, and shows what it printed.
    pub(super) fn release_build(&self, arguments: &[&str]) -> Result<()> {
        let output = process::output(self.command(&self.target.runner()?).args(arguments))?;
        print!("{}", String::from_utf8_lossy(&output));
        Ok(())
    }
}
