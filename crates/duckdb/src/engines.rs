//! The argument that names a back end. Opening one compiles kernels, so each stays open until the process ends.

use crate::host::Column;
use fastk1_gpu_abi::{Backend, Engine};
use std::sync::{Mutex, PoisonError};

static OPEN: Mutex<Vec<(Backend, Engine)>> = Mutex::new(Vec::new());

/// The engine for this row of the argument, or the CPU's if the argument is left out.
pub fn engine(argument: Option<&Column<'_>>, row: usize) -> Result<Engine, String> {
    let Some(argument) = argument else { return open(Backend::default()) };
    let name = String::from_utf8_lossy(argument.bytes(row).ok_or("backend is NULL")?);
    if name.eq_ignore_ascii_case("gpu") {
        let engine = open(Backend::Auto)?;
        let is_gpu = engine.backend() != Backend::Cpu;
        return if is_gpu { Ok(engine) } else { Err(format!("no GPU is available{}", passed_over(&engine))) };
    }
    // The engine's own error would quote the text, which may be a misplaced secret.
    let names = || Vec::from_iter(Backend::ALL.iter().map(|backend| backend.name())).join(", ");
    open(name.parse().map_err(|_| format!("backend must be one of: {}, gpu", names()))?)
}

fn open(backend: Backend) -> Result<Engine, String> {
    // A scan on the CPU does not wait while another opens a GPU.
    if backend == Backend::Cpu {
        return Ok(Engine::cpu());
    }
    let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, engine)) = open.iter().find(|(asked, _)| *asked == backend) {
        return Ok(engine.clone());
    }
    let engine = Engine::open(backend).map_err(|error| error.to_string())?;
    open.push((backend, engine.clone()));
    Ok(engine)
}

/// Words to append about the GPUs that `auto` could not use.
pub fn passed_over(engine: &Engine) -> String {
    engine.passed_over().iter().map(|error| format!("; a GPU is left unused: {error}")).collect()
}
