//! `cargo xtask` hands these chores on to this program.

use clap::Parser;
use fastk1_evidence::{audit, ci, codegen, consumer, cross, emulate, gpu, mutants, patches};
use std::process::ExitCode;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Audit(audit::Options),
    Prove(audit::Prove),
    Emulate(emulate::Options),
    #[command(disable_help_flag = true)]
    Bench(xtask::bench::Options),
    Cross(cross::Options),
    Gpu(gpu::Options),
    Patches(patches::Options),
    Mutants(mutants::Options),
    Codegen(codegen::Options),
    Consumer(consumer::Options),
    Ci(ci::Options),
}

fn main() -> ExitCode {
    xtask::conclude(match Task::parse() {
        Task::Audit(options) => audit::run(&options),
        Task::Prove(options) => audit::prove(&options),
        Task::Emulate(options) => emulate::run(&options),
        Task::Bench(options) => emulate::wasm_bench::run(&options),
        Task::Cross(options) => cross::run(&options),
        Task::Gpu(options) => gpu::run(&options),
        Task::Patches(options) => patches::run(&options),
        Task::Mutants(options) => mutants::run(&options),
        Task::Codegen(options) => codegen::run(&options),
        Task::Consumer(options) => consumer::run(&options),
        Task::Ci(options) => ci::run(&options),
    })
}
