//! The standard streams, without the panics of `println!` and the buffers of `std`, which are never wiped.

use crate::failure::Failure;
use std::{
    fs::File,
    io::{self, Write},
};

/// Standard input, unbuffered.
pub fn input() -> io::Result<File> {
    duplicate(io::stdin())
}

/// Writes a command's result and a line end to standard output. A command that streams has an empty result, which
/// prints nothing.
pub fn print(text: &str) -> Result<(), Failure> {
    if text.is_empty() {
        return Ok(());
    }
    write(format!("{text}\n").as_bytes())
}

/// Writes bytes to standard output, and makes no copy of them.
pub fn write(bytes: &[u8]) -> Result<(), Failure> {
    duplicate(io::stdout())
        .and_then(|mut output| output.write_all(bytes))
        .map_err(|error| Failure::error(format!("cannot write to standard output: {error}")))
}

/// Writes to standard error. If that fails there is nowhere left to say so, and the exit code still holds.
pub fn tell(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

#[cfg(not(windows))]
fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}
