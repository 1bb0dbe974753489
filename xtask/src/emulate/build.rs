//! Builds the programs that an emulator runs.

use crate::process::{self, cargo};
use crate::workspace;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::{collections::BTreeMap, env, process::Command, process::Stdio};

pub const STANDARD_LIBRARY_IS_MISSING: &str = "the standard library's source is missing: `rustup component add \
                                               rust-src`, or set RUST_SRC_PATH to its `library` folder";

/// The `links` key of the test kit's C oracle, which the emulated tests never call.
const ORACLE: &str = "rustsecp256k1_v0_14";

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
        // The host has its test profile built already. Another target builds its standard library just once.
        executables(command.args(matches!(self, Self::Foreign { .. }).then_some("--release")))
    }

    /// `xtask/emulated`. Its own symbols name their type parameters, and so their back ends.
    pub fn runner(&self) -> Result<PathBuf> {
        let mut command = self.cargo("rustc --release --package fastk1-emulated --bin fastk1-emulated")?;
        command.args(["--", "-Csymbol-mangling-version=v0"]);
        executables(&mut command)?.remove("emulated").context("Cargo built no runner")
    }

    fn cargo(&self, arguments: &str) -> Result<Command> {
        let mut command = cargo(arguments);
        command.args(["--message-format=json-render-diagnostics", "--target-dir=target"]);
        if let Self::Foreign { triple, standard_crates, flags } = self {
            let sources = standard_library()?.context(STANDARD_LIBRARY_IS_MISSING)?;
            from_source(&mut command, &sources, standard_crates, triple);
            // This replaces the oracle's build script, so that no C is compiled for the target.
            command.arg("--config").arg(format!("target.{triple}.{ORACLE}.rustc-link-lib=[]"));
            command.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
        }
        Ok(command)
    }
}

/// Runs Cargo, and finds the program that it built in each package's folder.
fn executables(cargo: &mut Command) -> Result<BTreeMap<String, PathBuf>> {
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot start cargo")?;
    ensure!(output.status.success(), "the build failed; Cargo's message is above");
    let executable = |line: &str| {
        let message: Value = serde_json::from_str(line).ok()?;
        let folder = Path::new(message["manifest_path"].as_str()?).parent()?.file_name()?.to_str()?;
        Some((folder.into(), message["executable"].as_str()?.into()))
    };
    Ok(String::from_utf8_lossy(&output.stdout).lines().filter_map(executable).collect())
}
