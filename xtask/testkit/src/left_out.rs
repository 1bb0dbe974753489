//! Reports what a test could not run, so that no skip is silent.

use std::{
    env, fs,
    io::{self, Write},
    thread,
};

/// Tells the terminal that the running test lacks something, and also the log that `log_variable` names, from
/// which `cargo xtask test` makes its closing summary.
pub fn report(lacking: &str, log_variable: &str) {
    write(lacking, log_variable).unwrap_or_else(|error| panic!("cannot report {lacking}: {error}"));
}

fn write(lacking: &str, log_variable: &str) -> io::Result<()> {
    let package = env::var("CARGO_PKG_NAME").unwrap_or_default();
    // The test runner names each thread after its test.
    let suite = format!("{package} {}", thread::current().name().unwrap_or("(a worker thread)"));
    // `eprintln!` would be captured, and dropped when the test passes.
    io::stderr().write_all(format!("left out: {} needs {lacking}\n", suite.trim()).as_bytes())?;
    if let Some(log) = env::var_os(log_variable) {
        // One write in append mode, so that the lines of parallel tests do not mix.
        let mut log = fs::OpenOptions::new().create(true).append(true).open(log)?;
        log.write_all(format!("{lacking}\t{suite}\n").as_bytes())?;
    }
    Ok(())
}
