//! The project's chores. Each command has a module of its own.

mod audit;
mod bench;
mod ci;
mod codegen;
mod consumer;
mod emulate;
mod mutants;
mod package;
mod process;
mod test;
mod tidy;
mod vectors;
mod workspace;

use clap::Parser;
use std::process::ExitCode;

/// The chores of the fastk1 workspace.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every test, and say which suites lacked their vectors
    Test(test::Options),
    /// Check the tiers, the manifests, the places of `unsafe` and the top level
    Tidy,
    /// Download or check the public test vectors
    #[command(subcommand)]
    Vectors(vectors::Action),
    /// Compare fastk1's speed with its peers'
    #[command(disable_help_flag = true)]
    Bench(bench::Options),
    /// Replay the evidence that the crates are right and constant-time
    Audit(audit::Options),
    /// Test the back ends of other CPUs in emulators
    Emulate(emulate::Options),
    /// Change the core at random places, and list the changes that no test notices
    Mutants(mutants::Options),
    /// Compute the checked-in tables again
    Codegen(codegen::Options),
    /// Use the last commit's library, and the installed command, from outside the checkout
    Consumer,
    /// Pack each crate and build it from its archive, without uploading
    Package,
    /// Run every check that a change must pass
    Ci(ci::Options),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Test(options) => test::run(&options),
        Task::Tidy => tidy::run(),
        Task::Vectors(action) => vectors::run(&action),
        Task::Bench(options) => bench::run(&options),
        Task::Audit(options) => audit::run(&options),
        Task::Emulate(options) => emulate::run(&options),
        Task::Mutants(options) => mutants::run(&options),
        Task::Codegen(options) => codegen::run(&options),
        Task::Consumer => consumer::run(),
        Task::Package => package::run(),
        Task::Ci(options) => ci::run(&options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
