//! Back ends, devices and engines.

use super::boundary::{Failure, Output, Result, array, fastk1_gpu_error, guard, one};
use crate::{Backend, Device, Engine};
use std::ffi::{CStr, c_char};

/// The CPU, so that a setting left at zero asks for no GPU.
pub const FASTK1_GPU_BACKEND_DEFAULT: i32 = 0;
/// The vector lanes of the CPU.
pub const FASTK1_GPU_BACKEND_CPU: i32 = 1;
/// NVIDIA's driver, with NVRTC from its toolkit.
pub const FASTK1_GPU_BACKEND_CUDA: i32 = 2;
/// Any OpenCL 1.2 runtime, even one that runs on the CPU.
pub const FASTK1_GPU_BACKEND_OPENCL: i32 = 3;
/// AMD's ROCm, with hiprtc.
pub const FASTK1_GPU_BACKEND_HIP: i32 = 4;
/// Apple's GPUs, in a build with the `experimental` feature.
pub const FASTK1_GPU_BACKEND_METAL: i32 = 5;
/// The first of CUDA, HIP and OpenCL whose GPUs pass the scan's known-answer test, or else the CPU.
pub const FASTK1_GPU_BACKEND_AUTO: i32 = 6;

const NAMES: [(i32, &CStr); 7] = [
    (FASTK1_GPU_BACKEND_DEFAULT, c"default"),
    (FASTK1_GPU_BACKEND_CPU, c"cpu"),
    (FASTK1_GPU_BACKEND_CUDA, c"cuda"),
    (FASTK1_GPU_BACKEND_OPENCL, c"opencl"),
    (FASTK1_GPU_BACKEND_HIP, c"hip"),
    (FASTK1_GPU_BACKEND_METAL, c"metal"),
    (FASTK1_GPU_BACKEND_AUTO, c"auto"),
];

/// A device, as its driver describes it.
#[repr(C)]
pub struct fastk1_gpu_device {
    /// UTF-8 that ends in NUL.
    pub name: [c_char; 256],
    /// In bytes.
    pub memory: u64,
    /// The back end that it belongs to.
    pub backend: i32,
    /// 0 for an OpenCL runtime on the CPU.
    pub is_gpu: u8,
}

/// Runs batches. Opening one compiles kernels, so keep it.
pub struct fastk1_gpu_engine(Engine);

/// # Safety
///
/// The engine is null, or is live for `'a`.
pub(super) unsafe fn engine_of<'a>(engine: *const fastk1_gpu_engine) -> Result<&'a Engine> {
    // SAFETY: the caller's contract.
    Ok(&unsafe { one("engine", engine) }?.0)
}

fn name_of(number: i32) -> Option<&'static CStr> {
    NAMES.into_iter().find_map(|(known, name)| (known == number).then_some(name))
}

fn backend_of(number: i32) -> Result<Backend> {
    if number == FASTK1_GPU_BACKEND_DEFAULT {
        return Ok(Backend::default());
    }
    let backend = name_of(number).and_then(|name| name.to_str().ok()?.parse().ok());
    backend.ok_or_else(|| Failure::argument("backend", format!("this build has none numbered {number}")))
}

fn number_of(backend: Backend) -> i32 {
    let is_named = |name: &CStr| name.to_bytes() == backend.name().as_bytes();
    NAMES.into_iter().find_map(|(number, name)| is_named(name).then_some(number)).unwrap_or(-1)
}

/// # Safety
///
/// The contract of the `c_abi` module holds.
unsafe fn list(
    found: Vec<Device>,
    devices: *mut fastk1_gpu_device,
    capacity: usize,
    count: *mut usize,
) -> Result<()> {
    // SAFETY: the caller's contract.
    let (devices, count) =
        unsafe { (Output::new("devices", devices, capacity)?, Output::new("count", count, 1)?) };
    count.fill([found.len()])?;
    devices.fill(found.iter().map(|device| fastk1_gpu_device {
        name: fastk1_boundary::text(device.name()),
        memory: device.memory(),
        backend: number_of(device.backend()),
        is_gpu: device.is_gpu().into(),
    }))
}

/// A back end's static name, such as "opencl". They are numbered from 0, and this is null past the last.
#[unsafe(no_mangle)]
pub extern "C" fn fastk1_gpu_backend_name(backend: i32) -> *const c_char {
    name_of(backend).map_or(std::ptr::null(), CStr::as_ptr)
}

/// Counts a back end's devices, and describes the first `capacity` of them. The CPU has none, and AUTO has the GPUs
/// that it would try first. Any other has at least one, or is not available.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_backend_devices(
    backend: i32,
    devices: *mut fastk1_gpu_device,
    capacity: usize,
    count: *mut usize,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe { guard(error, || list(backend_of(backend)?.devices()?, devices, capacity, count)) }
}

/// Opens the devices at these places in the back end's list. With no places, it opens all the back end's GPUs, or all
/// its devices if none is a GPU. Each must pass a known-answer test.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_engine_new(
    backend: i32,
    places: *const u32,
    place_count: usize,
    engine: *mut *mut fastk1_gpu_engine,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let (backend, engine) = (backend_of(backend)?, Output::new("engine", engine, 1)?);
            let places = array("places", places, place_count)?;
            if places.is_empty() {
                return engine.give(fastk1_gpu_engine(Engine::open(backend)?));
            }
            let all = backend.devices()?;
            let absent = |place| Failure::argument("places", format!("{backend} has no device {place}"));
            let chosen =
                places.iter().map(|&place| all.get(place as usize).cloned().ok_or_else(|| absent(place)));
            engine.give(fastk1_gpu_engine(Engine::with_devices(&chosen.collect::<Result<Vec<_>>>()?)?))
        })
    }
}

/// Frees an engine, unless it is null.
///
/// # Safety
///
/// It is null, or came from this library and is not in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_engine_free(engine: *mut fastk1_gpu_engine) {
    // SAFETY: the caller's contract.
    unsafe { fastk1_boundary::free(engine) }
}

/// The back end that runs the batches, which is never DEFAULT or AUTO. It is -1 for null.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_engine_backend(engine: *const fastk1_gpu_engine) -> i32 {
    // SAFETY: the caller's contract.
    unsafe { engine_of(engine) }.map_or(-1, |engine| number_of(engine.backend()))
}

/// Counts an engine's devices, and describes the first `capacity` of them.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_engine_devices(
    engine: *const fastk1_gpu_engine,
    devices: *mut fastk1_gpu_device,
    capacity: usize,
    count: *mut usize,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe { guard(error, || list(engine_of(engine)?.devices(), devices, capacity, count)) }
}

/// If AUTO found GPUs that it could not open, this returns the first such failure. The engine works all the same.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_engine_passed_over(
    engine: *const fastk1_gpu_engine,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            engine_of(engine)?.passed_over().first().map_or(Ok(()), |cause| Err(cause.clone().into()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_back_end_has_a_constant() {
        assert!(Backend::ALL.iter().all(|&backend| backend_of(number_of(backend)).ok() == Some(backend)));
        assert!(NAMES.iter().map(|&(number, _)| number).eq(0..NAMES.len() as i32));
    }

    #[test]
    fn zero_is_the_cpu() {
        assert_eq!(backend_of(0).ok(), Some(Backend::Cpu));
    }
}
