//! Lets `cargo xtask gpu` see the sources that devices get, and compile them through the library's own calls.

use anyhow::Result;
use clap::Parser;
use fastk1_gpu_abi::PROGRAMS;
use fastk1_gpu_abi::internal::{Compiler, Dialect};
use std::{fs, path::PathBuf};

#[derive(Parser)]
enum Task {
    /// Write NAME.cu and NAME.hip for each program, and print its name and its kernels'
    Sources { folder: PathBuf },
    /// Compile to PTX for compute_90
    Ptx { source: PathBuf, output: PathBuf },
    /// Compile as for a device of this compute capability, such as 90
    Device { capability: i32, source: PathBuf, output: PathBuf },
    /// Compile with ROCm's hiprtc, for an architecture such as gfx90a
    Hiprtc { architecture: String, source: PathBuf, output: PathBuf },
}

/// That of the NVRTC that `cargo xtask gpu` installs.
const CUDA_VERSION: i32 = 12;

fn main() -> Result<()> {
    match Task::parse() {
        Task::Sources { folder } => {
            for program in PROGRAMS {
                for (dialect, extension) in [(Dialect::Cuda, "cu"), (Dialect::Hip, "hip")] {
                    fs::write(folder.join(program.name).with_extension(extension), program.source(dialect))?;
                }
                println!("{} {}", program.name, program.kernels.join(" "));
            }
        }
        Task::Hiprtc { architecture, source, output } => {
            fs::write(
                output,
                Compiler::hiprtc()?.compile(&fs::read_to_string(source)?, Some(&architecture))?,
            )?;
        }
        Task::Ptx { source, output } => {
            let mut ptx =
                Compiler::nvrtc(CUDA_VERSION)?.compile(&fs::read_to_string(source)?, Some("compute_90"))?;
            ptx.retain(|&byte| byte != 0);
            fs::write(output, ptx)?;
        }
        Task::Device { capability, source, output } => {
            fs::write(
                output,
                Compiler::nvrtc(CUDA_VERSION)?.for_device(&fs::read_to_string(source)?, capability)?,
            )?;
        }
    }
    Ok(())
}
