//! Versions, errors and buffers.

// Every pointer from C is read or written in this folder. The other modules hold safe functions, which `export!`
// wraps, and from which `cargo xtask bindings` writes the header and each language's declarations.
#![allow(unsafe_code, non_camel_case_types)]

#[macro_use]
mod export;
pub mod input;
pub mod output;
mod single_use;
pub mod status;

pub use single_use::SingleUse;
pub use status::{Failure, Result};

use output::Outputs;
use status::{FASTK1_ERROR_INTERNAL, fastk1_error};
use std::ffi::{c_char, c_void};
use std::sync::{Mutex, MutexGuard};

/// The library's version, such as "0.1.0". The text is static.
#[unsafe(no_mangle)]
pub extern "C" fn fastk1_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// What C holds by an opaque pointer, perhaps on many threads.
pub trait Handle: Send + Sync {}

/// A handle's state, unless a panic has left it half changed.
pub fn lock<T>(state: &Mutex<T>) -> Result<MutexGuard<'_, T>> {
    state.lock().map_err(|_| Failure::state("an earlier call on this handle failed inside the library"))
}

/// Runs one call, and hands C its outputs or its failure. The inputs are no longer borrowed by then, so an output
/// may overlap them.
///
/// # Safety
///
/// Each pointer is null or may be written with the C form of its output.
pub unsafe fn call<const N: usize, T: Outputs<N>>(
    outputs: [(&str, *mut c_void); N],
    error: *mut fastk1_error,
    body: impl FnOnce() -> Result<T>,
) -> i32 {
    let run = || {
        // Before the body, which may use up a nonce or a cipher's state.
        if let Some((name, _)) = outputs.iter().find(|(_, pointer)| pointer.is_null()) {
            return Err(Failure::argument("the pointer is null").of(name));
        }
        // SAFETY: no pointer is null, and the caller vouches for the rest.
        body().map(|values| unsafe { values.write(outputs.map(|(_, pointer)| pointer)) })
    };
    // SAFETY: an error is its message, and the caller vouches for the pointer. A handle that can change is behind a mutex,
    // which a panic poisons.
    unsafe {
        fastk1_boundary::call(error.cast(), FASTK1_ERROR_INTERNAL, || {
            run().map_err(|it| (it.status, it.message))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::ffi::CStr;

    fn outcome(body: impl FnOnce() -> Result<u32>) -> (i32, u32, String) {
        let (mut number, mut error) = (7u32, fastk1_error { message: [0; 256] });
        // SAFETY: both pointers are to live values of the right types, and a message ends in NUL.
        unsafe {
            let status = call([("number", (&raw mut number).cast())], &mut error, body);
            (status, number, CStr::from_ptr(error.message.as_ptr()).to_str().unwrap().into())
        }
    }

    #[test]
    fn a_panic_becomes_a_status_and_closes_its_handle() {
        let state = Mutex::new(1);
        assert_eq!(outcome(|| Ok(*lock(&state)?)), (status::FASTK1_OK, 1, String::new()));
        let (status, number, message) = outcome(|| {
            let _held = lock(&state)?;
            panic!("a secret")
        });
        assert_eq!((status, number), (FASTK1_ERROR_INTERNAL, 7));
        assert!(message.contains("panicked") && !message.contains("secret"));
        assert_eq!(outcome(|| Ok(*lock(&state)?)).0, status::FASTK1_ERROR_STATE);
    }
}
