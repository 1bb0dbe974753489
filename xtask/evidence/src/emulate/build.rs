//! Builds the programs that an emulator runs.

use crate::process::{self, cargo};
use crate::workspace;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::{collections::BTreeMap, env, process::Command, process::Stdio};

pub const STANDARD_LIBRARY_IS_MISSING: &str = "the standard library's source is missing: `rustup component add \
                                               rust-src`, or set RUST_SRC_PATH to its `library` folder";

/// The folder of the standard library's source.
pub fn standard_library() -> Result<Option<PathBuf>> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let sysroot = process::output(rustc.current_dir(workspace::root()).args(["--print", "sysroot"]))?;
    let installed = PathBuf::from(String::from_utf8(sysroot)?.trim()).join("lib/rustlib/src/rust/library");
    let mut folders = [installed].into_iter().chain(env::var_os("RUST_SRC_PATH").map(PathBuf::from));
    Ok(folders.find(|folder| folder.join("core/Cargo.toml").exists()))
}

/// Makes Cargo build these standard crates. That needs two unstable switches, but no download for each target.
pub fn from_source(cargo: &mut Command, sources: &Path, crates: &str, triple: &str) {
    cargo.arg(format!("-Zbuild-std={crates}")).args(["--target", triple]);
    cargo.env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", sources);
}

/// What to build for.
pub enum Target {
    Host,
    Foreign { triple: &'static str, standard_crates: &'static str, flags: Vec<String> },
}

impl Target {
    /// The test binaries of `base` and `field`, by their folders.
    pub fn suites(&self) -> Result<BTreeMap<String, PathBuf>> {
        let mut command =
            self.cargo("test --no-run --package fastk1-base --package fastk1-field --test suite")?;
        Ok(programs(&mut command)?.into_iter().map(|program| (program.folder, program.path)).collect())
    }

    /// `xtask/evidence/emulated`. Its own symbols name their type parameters, and so their back ends.
    pub fn runner(&self) -> Result<PathBuf> {
        let mut command = self.cargo("rustc --release --package fastk1-emulated --bin fastk1-emulated")?;
        command.args([JSON, "--", "-Csymbol-mangling-version=v0"]);
        Ok(built(&mut command)?.pop().context("Cargo built no runner")?.path)
    }

    /// Cargo for this target, with `arguments` split at white space.
    pub fn cargo(&self, arguments: &str) -> Result<Command> {
        let mut command = cargo(arguments);
        self.configure(command.arg("--target-dir=target"))?;
        Ok(command)
    }

    /// Makes Cargo build for this target.
    pub fn configure(&self, cargo: &mut Command) -> Result<()> {
        if let Self::Foreign { triple, standard_crates, flags } = self {
            let sources = standard_library()?.context(STANDARD_LIBRARY_IS_MISSING)?;
            from_source(cargo, &sources, standard_crates, triple);
            cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
        }
        Ok(())
    }
}

/// A program that Cargo has built.
pub struct Program {
    /// Its package's folder.
    pub folder: String,
    /// Its name as a Cargo target.
    pub name: String,
    pub path: PathBuf,
}

const JSON: &str = "--message-format=json-render-diagnostics";

/// Runs Cargo, and lists the programs that it built.
pub fn programs(cargo: &mut Command) -> Result<Vec<Program>> {
    built(cargo.arg(JSON))
}

fn built(cargo: &mut Command) -> Result<Vec<Program>> {
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot start cargo")?;
    ensure!(output.status.success(), "the build failed; Cargo's message is above");
    let program = |line: &str| {
        let message: Value = serde_json::from_str(line).ok()?;
        let folder = Path::new(message["manifest_path"].as_str()?).parent()?.file_name()?.to_str()?.into();
        let name = message["target"]["name"].as_str()?.into();
        Some(Program { folder, name, path: message["executable"].as_str()?.into() })
    };
    Ok(String::from_utf8_lossy(&output.stdout).lines().filter_map(program).collect())
}
