//! Runs other people's programs on the built library, and times it beside libsecp256k1. The crates and the C programs
//! are in `xtask/evidence/shim`.

use super::libraries::SONAME;
use super::{WARNINGS, clippy, text};
use crate::{archive, process, tools, workspace};
use anyhow::{Result, ensure};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

pub const MANIFEST: &str = "xtask/evidence/shim/Cargo.toml";

/// Electrum's binding, which loads the system's library through `ctypes`.
const BINDING: (&str, &str) = ("electrum_ecc", "0.0.8");

struct Programs {
    prefix: PathBuf,
    library: PathBuf,
    scratch: PathBuf,
}

/// Clippy links nothing, so the library need not exist, and the C code need not be optimised.
pub fn lint() -> Result<()> {
    process::run(clippy(MANIFEST, "target/shim/lint").env("FASTK1_SHIM", SONAME).env("CFLAGS", "-O0"))
}

pub fn run_all(prefix: &Path) -> Result<()> {
    let (library, scratch) = (prefix.join("lib").join(SONAME), workspace::root().join("target/shim"));
    let programs = Programs { prefix: prefix.into(), library, scratch };
    process::run(&mut programs.cargo("test --test suite"))?;
    programs.python_binding()?;
    programs.exits()?;
    programs.single_operations()
}

impl Programs {
    /// Lets a command find the shared library.
    fn on_the_library(&self, mut command: Command) -> Command {
        command.env("LD_LIBRARY_PATH", self.prefix.join("lib"));
        command
    }

    fn cargo(&self, arguments: &str) -> Command {
        let mut cargo = self.on_the_library(process::cargo(arguments));
        cargo.args(["--quiet", "--release", "--locked", "--manifest-path", MANIFEST]);
        // `secp256k1-sys` carries this module, but has no feature for it.
        cargo.env("CFLAGS", "-DENABLE_MODULE_SILENTPAYMENTS");
        cargo.env("CARGO_TARGET_DIR", &self.scratch).env("FASTK1_SHIM", &self.library);
        cargo
    }

    /// Compiles a program, and returns the command that runs it.
    fn compile(&self, compiler: &str, file: &str, libraries: &[&Path]) -> Result<Command> {
        let (mut cc, program) = (Command::new(compiler), self.scratch.join(file).with_extension(""));
        cc.args(WARNINGS).arg("-O2").arg("-I").arg(self.prefix.join("include"));
        cc.arg(workspace::root().join("xtask/evidence/shim/c").join(file)).args(libraries);
        process::output(cc.args(["-pthread", "-ldl", "-lm", "-o"]).arg(&program))?;
        Ok(self.on_the_library(Command::new(program)))
    }

    fn single_operations(&self) -> Result<()> {
        process::run(&mut self.cargo("rustc --lib --crate-type staticlib"))?;
        let peer = self.scratch.join("release/libpeers.a");
        process::run(&mut self.compile("cc", "operations.c", &[&self.library, &peer])?)
    }

    /// Leaving a callback of `fastk1_verify_inputs` other than by its return must end the process.
    fn exits(&self) -> Result<()> {
        for (exit, aborts) in [("return", false), ("throw", true), ("longjmp", true), ("pthread_exit", true)]
        {
            let output = self.compile("c++", "exits.cpp", &[&self.library])?.arg(exit).output()?;
            let message = String::from_utf8_lossy(&output.stderr);
            let as_promised = if aborts {
                output.status.code().is_none() && message.contains("did not return")
            } else {
                output.status.success()
            };
            ensure!(as_promised, "`{exit}` in a callback gave {}: {message}", output.status);
        }
        Ok(())
    }

    /// Runs the binding's own tests, from its source archive, in which no library has been built.
    fn python_binding(&self) -> Result<()> {
        let ((name, version), bin) = (BINDING, tools::pip(&["pip"])?);
        let source = self.scratch.join(format!("{name}-{version}"));
        if !source.exists() {
            let mut download = Command::new(bin.join("pip"));
            download.args([
                "download",
                "--quiet",
                "--disable-pip-version-check",
                "--no-deps",
                "--no-binary",
                name,
            ]);
            download.arg(format!("{name}=={version}")).env("ELECTRUM_ECC_DONT_COMPILE", "1");
            process::run(download.current_dir(&self.scratch))?;
            archive::unpack(&self.scratch.join(format!("{name}-{version}.tar.gz")), &source)?;
        }
        let python = || {
            let mut python = self.on_the_library(Command::new(bin.join("python")));
            python.current_dir(&source).env("PYTHONPATH", source.join("src"));
            python
        };
        let maps =
            text(python().args(["-c", &format!("import {name}; print(open('/proc/self/maps').read())")]))?;
        let ours = fs::canonicalize(&self.library)?.display().to_string();
        let loaded = Vec::from_iter(maps.lines().filter(|line| line.contains("libsecp256k1")));
        ensure!(
            !loaded.is_empty() && loaded.iter().all(|line| line.ends_with(&ours)),
            "{name} loaded {loaded:?}"
        );
        process::run(python().args(["-m", "unittest", "discover", "tests"]))
    }
}
