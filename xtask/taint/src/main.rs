//! Runs the operations on secrets under valgrind, with the secrets marked undefined. Memcheck then reports every
//! branch and every address that depends on one.

#[cfg(fastk1_valgrind)]
mod leaks;
#[cfg(fastk1_valgrind)]
mod operations;

use std::process::ExitCode;

#[cfg(fastk1_valgrind)]
fn main() -> ExitCode {
    use fastk1::Backend;
    use fastk1_base::internal::valgrind::{error_count, is_running};

    if !is_running() {
        eprintln!("error: this program checks nothing outside valgrind; run `cargo xtask valgrind`");
        return ExitCode::FAILURE;
    }
    let reports = |operation: fn()| {
        let before = error_count();
        operation();
        error_count() - before
    };
    let mut failed = false;
    for &backend in Backend::ALL {
        if let Err(error) = Backend::force(Some(backend)) {
            println!("{backend:10}  NOT RUN: {error}");
            continue;
        }
        assert_eq!(Backend::batch(), backend);
        let leaky: Vec<_> =
            operations::ALL.iter().filter(|(_, run)| reports(*run) > 0).map(|(name, _)| *name).collect();
        match &leaky[..] {
            [] => println!("{backend:10}  clean in all {} groups of operations", operations::ALL.len()),
            names => println!("{backend:10}  LEAKS in {}", names.join(", ")),
        }
        failed |= !leaky.is_empty();
    }
    for (name, leak) in leaks::ALL {
        let caught = reports(*leak) > 0;
        println!("planted     {name}: {}", if caught { "caught" } else { "MISSED" });
        failed |= !caught;
    }
    ExitCode::from(u8::from(failed))
}

#[cfg(not(fastk1_valgrind))]
fn main() -> ExitCode {
    eprintln!("error: this build has no valgrind requests; run `cargo xtask valgrind`");
    ExitCode::FAILURE
}
