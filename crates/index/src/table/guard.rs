//! Calls to the `parquet` crate, which panics on some damaged files.

use parquet::errors::ParquetError;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });

/// Turns a panic into an error, and keeps its text from standard error. Other panics reach the program's own hook.
pub fn guarded<T>(call: impl FnOnce() -> Result<T, ParquetError>) -> Result<T, String> {
    static HOOK: Once = Once::new();
    // A thread that is panicking may not set a hook.
    if cfg!(panic = "unwind") && !std::thread::panicking() {
        HOOK.call_once(|| {
            let outer = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                if !IS_GUARDED.get() {
                    outer(info);
                }
            }));
        });
    }
    IS_GUARDED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(call));
    IS_GUARDED.set(false);
    match outcome {
        Ok(outcome) => outcome.map_err(|error| format!("the file is damaged or cut short ({error})")),
        Err(_) => Err("the file is damaged".into()),
    }
}
