//! The driver of the project's chores. It runs those that a newcomer needs, and so stays quick to build. The others are
//! programs of their own, in `evidence/` and `packaging/`.

mod package;
mod test;

use clap::Parser;
use std::{env, ffi::OsString, process::ExitCode};
use xtask::{bench, process, tidy, vectors, workspace};

/// The chores of the fastk1 workspace.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every test, and say which suites lacked their vectors
    Test(test::Options),
    /// Check the tiers, the manifests, the boundaries, the places of `unsafe` and the top level
    Tidy,
    /// Download or check the public test vectors
    #[command(subcommand)]
    Vectors(vectors::Action),
    /// Compare fastk1's speed with its peers'
    #[command(disable_help_flag = true)]
    Bench(bench::Options),
    /// Replay the evidence that the crates are right and constant-time
    Audit(Rest),
    /// Prove the arithmetic right for every input, and follow the secrets through the compiled code
    Prove(Rest),
    /// Test the back ends of other CPUs in emulators
    Emulate(Rest),
    /// Test the core on other targets, and run the microcontroller example
    Cross(Rest),
    /// Compile the GPU kernels for each vendor, without a GPU
    Gpu(Rest),
    /// Lint and test the C libraries, the DuckDB extension and the packages for other languages
    Bindings(Rest),
    /// Run other libraries' tests and programs on the stand-ins for `secp256k1-sys` and `k256`
    Patches(Rest),
    /// Build everything that a release offers for download
    Dist(Rest),
    /// Time the command, DuckDB and Spark on a generated index, and check the payments that each finds
    Planted(Rest),
    /// Change the core at random places, and list the changes that no test notices
    Mutants(Rest),
    /// Compute the checked-in tables again
    Codegen(Rest),
    /// Use the last commit's library, and the installed command, from outside the checkout
    Consumer(Rest),
    /// Pack each crate and build it from its archive, without uploading
    Package,
    /// Run every check that a change must pass
    Ci(Rest),
}

/// Another program's arguments.
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
struct Rest {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    arguments: Vec<OsString>,
}

fn main() -> ExitCode {
    xtask::conclude(match Task::parse() {
        Task::Test(options) => test::run(&options),
        Task::Tidy => tidy::run(),
        Task::Vectors(action) => vectors::run(&action),
        Task::Bench(options) if options.has("--wasm") => return hand_on("fastk1-evidence"),
        Task::Bench(options) => bench::run(&options),
        Task::Package => package::run(),
        Task::Audit(_)
        | Task::Prove(_)
        | Task::Emulate(_)
        | Task::Cross(_)
        | Task::Gpu(_)
        | Task::Patches(_)
        | Task::Mutants(_)
        | Task::Codegen(_)
        | Task::Consumer(_)
        | Task::Ci(_) => return hand_on("fastk1-evidence"),
        Task::Bindings(_) | Task::Dist(_) | Task::Planted(_) => return hand_on("fastk1-packaging"),
    })
}

/// Runs another program with this one's arguments, in its folder. That program prints its own errors.
fn hand_on(package: &str) -> ExitCode {
    let mut cargo = process::cargo(&format!("run --quiet --package {package} --manifest-path"));
    cargo.arg(workspace::root().join("Cargo.toml")).arg("--").args(env::args_os().skip(1));
    match cargo.current_dir(".").status() {
        Ok(status) if status.success() => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => xtask::conclude(Err(error.into())),
    }
}
