//! The npm package: `crates/wasm`, embedded in the TypeScript of `crates/wasm/npm`.

use super::{Depth, Product};
use crate::{process, readme, tools, vectors, workspace};
use anyhow::{Context, Result, ensure};
use fastk1_evidence::audit::traces::wasm as traces;
use fastk1_evidence::emulate::{STANDARD_LIBRARY_IS_MISSING, from_source, standard_library};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

pub const PRODUCTS: &[Product] = &[Product { name: "javascript", lint, test, pack, try_out }];

const TRIPLE: &str = "wasm32-unknown-unknown";

const FLAGS: [&str; 5] = [
    "-Ctarget-feature=+simd128",
    // It would pair up 64-bit products, for which most vector units have no instruction.
    "-Cno-vectorize-slp",
    // The package wipes the stack after each call, so it is small. First in memory, it traps if it overflows.
    "-Clink-arg=--stack-first",
    "-Clink-arg=-zstack-size=131072",
    "-Clink-arg=--export=__stack_high",
];

/// The features of `crates/wasm`, each of which makes one module.
const MODULES: [&str; 2] = ["signing", "silent-payments"];

/// The crates that are optimised for speed. The others are optimised for size.
const ARITHMETIC: [&str; 6] = ["base", "field", "scalar", "hash", "group", "ct"];

const PROFILE: [(&str, &str); 5] = [
    ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "s"),
    ("CARGO_PROFILE_RELEASE_LTO", "fat"),
    ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "1"),
    ("CARGO_PROFILE_RELEASE_PANIC", "abort"),
    ("CARGO_PROFILE_RELEASE_STRIP", "symbols"),
];

/// The tests that need only Node.
const TESTS: [&str; 5] = ["api", "bitcoinjs", "memory", "package", "tiny-secp256k1"];

fn folder() -> PathBuf {
    workspace::root().join("crates/wasm/npm")
}

/// `node` or `npm`, with `arguments` split at white space.
fn command(program: &str, folder: &Path, arguments: &str) -> Result<Command> {
    let mut command = Command::new(tools::require(program, "it comes with Node.js 20 or later")?);
    command.current_dir(folder).args(arguments.split_whitespace());
    command.envs(["AUDIT", "FUND", "UPDATE_NOTIFIER"].map(|name| (format!("NPM_CONFIG_{name}"), "false")));
    Ok(command)
}

fn node(arguments: &str) -> Result<()> {
    process::run(&mut command("node", &folder(), arguments)?)
}

/// Installs the lock file's tools and peers, unless that was the last thing done.
fn install() -> Result<()> {
    let lock = fs::read(folder().join("package-lock.json"))?;
    let installed = folder().join("node_modules/.installed");
    if !fs::read(&installed).is_ok_and(|last| last == lock) {
        process::run(&mut command("npm", &folder(), "ci --ignore-scripts --loglevel=error")?)?;
        fs::write(installed, lock)?;
    }
    Ok(())
}

fn lint() -> Result<()> {
    let (ours, crates) = (&manifest()?["version"], workspace::version()?);
    ensure!(ours == crates, "package.json has version {ours}, and the crates {crates}");
    install()?;
    node("node_modules/typescript/bin/tsc --strict --noEmit")?;
    node("node_modules/eslint/bin/eslint.js --max-warnings 0 .")
}

fn manifest() -> Result<Value> {
    Ok(serde_json::from_slice(&fs::read(folder().join("package.json"))?)?)
}

fn target_folder() -> PathBuf {
    workspace::root().join("target/javascript")
}

fn module_path(feature: &str) -> PathBuf {
    target_folder().join(format!("{feature}.wasm"))
}

/// Builds a module, on the target's standard library if that is installed, and else on its source.
fn build_module(feature: &str) -> Result<()> {
    let mut cargo = process::cargo("rustc --locked --release --package fastk1-wasm --crate-type cdylib");
    cargo.args(["--no-default-features", "--features", feature, "--target-dir"]).arg(target_folder());
    cargo.envs(PROFILE).env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f"));
    cargo.args(ARITHMETIC.map(|name| format!("--config=profile.release.package.fastk1-{name}.opt-level=3")));

    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.current_dir(workspace::root()).args(["--print", "target-libdir", "--target", TRIPLE]);
    if Path::new(String::from_utf8(process::output(&mut rustc)?)?.trim()).exists() {
        cargo.args(["--target", TRIPLE]);
    } else {
        let remedy = || format!("run `rustup target add {TRIPLE}`; {STANDARD_LIBRARY_IS_MISSING}");
        from_source(&mut cargo, &standard_library()?.with_context(remedy)?, "core,alloc", TRIPLE);
    }
    process::run(&mut cargo)?;
    let built = target_folder().join(TRIPLE).join("release/fastk1_wasm.wasm");
    fs::copy(built, module_path(feature)).map(drop).context("Cargo built no module")
}

/// Writes `dist/`, once as ES modules and once as CommonJS.
fn build() -> Result<()> {
    install()?;
    MODULES.into_iter().try_for_each(build_module)?;
    let dist = folder().join("dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    node("node_modules/typescript/bin/tsc")?;
    node("node_modules/typescript/bin/tsc --module commonjs --moduleResolution node10 --outDir dist/cjs")?;
    fs::write(dist.join("cjs/package.json"), "{ \"type\": \"commonjs\", \"sideEffects\": false }\n")?;
    for name in MODULES {
        let hex = base16ct::lower::encode_string(&fs::read(module_path(name))?);
        fs::write(dist.join(format!("esm/{name}.wasm.js")), format!("export const HEX = \"{hex}\";\n"))?;
        fs::write(dist.join(format!("cjs/{name}.wasm.js")), format!("exports.HEX = \"{hex}\";\n"))?;
    }
    Ok(())
}

fn test(depth: Depth) -> Result<Vec<String>> {
    build()?;
    let (mut tests, mut left_out) = (TESTS.to_vec(), Vec::new());
    let mut node = command("node", &folder(), "--test --test-reporter=spec")?;
    let has_vectors = |folder: &PathBuf| folder.join("bip340").exists() && folder.join("bip352").exists();
    if let Some(folder) = vectors::search_path().into_iter().find(has_vectors) {
        node.env("FASTK1_VECTORS", folder);
        tests.push("vectors");
    } else {
        left_out.push("the public vectors: `cargo xtask vectors fetch`".into());
    }
    if depth == Depth::Quick {
        left_out.push("the browser's tests, by --quick".into());
    } else if let Some(browser) =
        ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(tools::find)
    {
        node.env("FASTK1_CHROMIUM", browser);
        tests.push("browser");
    } else {
        left_out.push("the browser's tests: `apt-get install chromium`".into());
    }
    if let Some(reason) = traces::missing_tool() {
        left_out.push(format!("the traces, as {reason}"));
    } else {
        MODULES.into_iter().try_for_each(|name| traces::Wasm::load(&module_path(name)).map(drop))?;
        node.env("FASTK1_TRACED", target_folder());
        tests.push("traces");
    }
    process::run(node.args(tests.iter().map(|name| format!("test/{name}.test.js"))))?;
    Ok(left_out)
}

fn pack(dist: &Path) -> Result<()> {
    build()?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(workspace::root().join(licence), folder().join(licence))?;
    }
    process::run(command("npm", &folder(), "pack --loglevel=error --pack-destination")?.arg(dist))
}

/// Runs the README's example, which must print what its comments say.
fn try_out(dist: &Path, empty: &Path) -> Result<()> {
    fs::write(empty.join("package.json"), "{}")?;
    let tarball = dist.join(format!("fastk1-{}.tgz", workspace::version()?));
    process::run(command("npm", empty, "install --offline --loglevel=error")?.arg(tarball))?;

    let example = readme::example("crates/wasm/npm/README.md", "js")?;
    fs::write(empty.join("example.mjs"), &example)?;
    let printed = String::from_utf8(process::output(&mut command("node", empty, "example.mjs")?)?)?;
    let prints = example.lines().filter(|line| line.starts_with("console.log("));
    let promised = Vec::from_iter(prints.filter_map(|line| Some(line.split_once("; // ")?.1)));
    ensure!(!promised.is_empty() && printed.lines().eq(promised), "the example printed:\n{printed}");
    Ok(())
}

/// Builds the package and installs its peer. The command then answers each line `ours` or `peer` by verifying
/// 1,024 signatures with that library, and printing how many were valid.
pub fn benchmark() -> Result<Command> {
    build()?;
    command("node", &folder(), "bench/verify.js")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_test_file_is_run() {
        let files = fs::read_dir(folder().join("test")).unwrap().map(|entry| entry.unwrap().file_name());
        for file in files {
            let Some(name) = file.to_str().unwrap().strip_suffix(".test.js") else { continue };
            assert!(TESTS.contains(&name) || ["vectors", "browser", "traces"].contains(&name), "{name}");
        }
    }

    #[test]
    fn the_lock_file_names_no_server() {
        assert!(!fs::read_to_string(folder().join("package-lock.json")).unwrap().contains("\"resolved\""));
    }
}
