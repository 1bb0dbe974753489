//! Runs other people's programs on the built library, and times it beside libsecp256k1. The crates and the C programs
//! are in `xtask/shim`.

use super::libraries::{SONAME, symbols};
use super::{WARNINGS, text};
use crate::{archive, process, tools, vectors, workspace};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// Electrum's binding, which loads the system's library through `ctypes`.
const BINDING: (&str, &str) = ("electrum_ecc", "0.0.8");

const BLOCK: &str = "chain-bitcoin/mainnet-866342";

struct Programs {
    prefix: PathBuf,
    library: PathBuf,
    scratch: PathBuf,
}

/// Returns what it left out.
pub fn run_all(prefix: &Path) -> Result<Vec<String>> {
    let (library, scratch) = (prefix.join("lib").join(SONAME), workspace::root().join("target/shim"));
    let programs = Programs { prefix: prefix.into(), library, scratch };
    process::run(&mut programs.cargo("test --features libsecp --test suite"))?;
    programs.python_binding()?;
    programs.single_operations()?;
    let has_block =
        |folder: &PathBuf| ["raw.bin", "spent_utxos.json"].iter().all(|file| folder.join(file).exists());
    match vectors::search_path().into_iter().map(|folder| folder.join(BLOCK)).find(has_block) {
        Some(block) => programs.interpreter(&block).map(|()| Vec::new()),
        None => Ok(vec![format!("the script interpreter needs {BLOCK}: `cargo xtask vectors fetch`")]),
    }
}

impl Programs {
    /// Lets a command find the shared library.
    fn on_the_library(&self, mut command: Command) -> Command {
        command.env("LD_LIBRARY_PATH", self.prefix.join("lib"));
        command
    }

    fn cargo(&self, arguments: &str) -> Command {
        let mut cargo = self.on_the_library(process::cargo(arguments));
        cargo.args(["--quiet", "--release", "--locked", "--manifest-path", "xtask/shim/Cargo.toml"]);
        // `secp256k1-sys` carries this module, but has no feature for it.
        cargo.env("CFLAGS", "-DENABLE_MODULE_SILENTPAYMENTS");
        cargo.env("CARGO_TARGET_DIR", &self.scratch).env("FASTK1_SHIM", &self.library);
        cargo
    }

    /// Builds the peers' crate with one feature, as a library with this extension.
    fn peer(&self, feature: &str, extension: &str) -> Result<PathBuf> {
        let kind = if extension == "a" { "staticlib" } else { "cdylib" };
        process::run(&mut self.cargo(&format!("rustc --lib --crate-type {kind} --features {feature}")))?;
        let copy = self.scratch.join(feature).with_extension(extension);
        fs::copy(self.scratch.join("release/libpeers").with_extension(extension), &copy)?;
        Ok(copy)
    }

    /// Compiles a C program, and returns the command that runs it.
    fn compile(&self, name: &str, libraries: &[&Path]) -> Result<Command> {
        let (mut cc, program) = (Command::new("cc"), self.scratch.join(name));
        cc.args(WARNINGS).arg("-O2").arg("-I").arg(self.prefix.join("include"));
        cc.arg(workspace::root().join(format!("xtask/shim/c/{name}.c"))).args(libraries);
        process::output(cc.args(["-pthread", "-ldl", "-lm", "-o"]).arg(&program))?;
        Ok(self.on_the_library(Command::new(program)))
    }

    fn single_operations(&self) -> Result<()> {
        process::run(&mut self.compile("operations", &[&self.library, &self.peer("libsecp", "a")?])?)
    }

    fn interpreter(&self, block: &Path) -> Result<()> {
        let (ours, stock) = (self.peer("external-secp", "so")?, self.peer("interpreter", "so")?);
        let curve = |file: &Path, which| -> Result<usize> {
            Ok(symbols(file, &[which])?.iter().filter(|name| name.starts_with("secp256k1_")).count())
        };
        ensure!(curve(&ours, "--defined-only")? == 0, "the `external-secp` build has a curve of its own");
        ensure!(curve(&stock, "--undefined-only")? == 0, "the stock build takes its curve from elsewhere");

        let spent = self.scratch.join("spent.bin");
        let outputs = serde_json::from_slice(&fs::read(block.join("spent_utxos.json"))?)?;
        fs::write(&spent, flatten(&outputs).context("spent_utxos.json has an unexpected shape")?)?;
        let arguments = [ours, stock, self.library.clone(), block.join("raw.bin"), spent];
        process::run(self.compile("block", &[])?.args(arguments))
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

/// The spent outputs as `block.c` reads them.
fn flatten(outputs: &Value) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for output in outputs.as_array()?.iter().map(|entry| &entry["txout"]) {
        let script = output["script_pubkey"].as_str()?;
        bytes.extend(output["value"].as_u64()?.to_le_bytes());
        bytes.extend((script.len() as u32 / 2).to_le_bytes());
        for at in (0..script.len()).step_by(2) {
            bytes.push(u8::from_str_radix(script.get(at..at + 2)?, 16).ok()?);
        }
    }
    Some(bytes)
}
