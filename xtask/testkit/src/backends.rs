//! Runs a test on each back end.
//!
//! The choice of back end belongs to the whole process, so these calls take turns, and must not nest. Compute
//! expected values before the call: that part runs once, and beside other tests.

use crate::left_out;
pub use fastk1_base::Backend;
use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
};

/// The right to choose the back end. Its end restores the automatic choice, also after a failure.
struct Turn {
    _lock: MutexGuard<'static, ()>,
}

impl Turn {
    fn take() -> Self {
        static LOCK: Mutex<()> = Mutex::new(());
        // One test's failure must not fail the others.
        Turn { _lock: LOCK.lock().unwrap_or_else(PoisonError::into_inner) }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!(
                "failed with batches on {} and single calls on {}",
                Backend::batch(),
                Backend::single()
            );
        }
        Backend::force(None).expect("the automatic choice is always available");
    }
}

/// Calls `test` with each back end that this CPU has forced in turn, and reports those that it lacks.
pub fn for_each_backend(mut test: impl FnMut(Backend)) {
    let _turn = Turn::take();
    let automatic = Backend::single();
    for &backend in Backend::ALL {
        if !backend.is_available() {
            left_out::report(&format!("the {backend} back end"), "FASTK1_BACKEND_LOG");
            continue;
        }
        Backend::force(Some(backend)).expect("the back end is available");
        let single = if backend == Backend::Avx2 { automatic } else { backend };
        assert_eq!((Backend::batch(), Backend::single()), (backend, single), "forcing had no effect");
        test(backend);
        // `cargo xtask audit` reads this line.
        println!("passed on back end {backend}");
    }
}

/// Calls `test` with the automatic choice of back ends, which no other test can change meanwhile.
pub fn on_default_dispatch<R>(test: impl FnOnce() -> R) -> R {
    let _turn = Turn::take();
    test()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_available_back_end_runs_once() {
        let mut seen = Vec::new();
        for_each_backend(|_| seen.push(Backend::batch()));
        assert!(seen.iter().eq(Backend::ALL.iter().filter(|backend| backend.is_available())));
    }

    #[test]
    fn a_failure_reaches_the_caller_and_restores_the_automatic_choice() {
        let before = on_default_dispatch(Backend::batch);
        let outcome = std::panic::catch_unwind(|| for_each_backend(|on| assert_ne!(on, Backend::Portable32)));
        assert!(outcome.is_err());
        assert_eq!(on_default_dispatch(Backend::batch), before);
    }
}
