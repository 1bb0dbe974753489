//! The whole library, as users build it, on an emulated CPU. `cargo xtask emulate` runs it. A fault is a panic.

mod check;
mod inputs;
mod samples;

use fastk1::Backend;
use std::{env, process::ExitCode};

fn main() -> ExitCode {
    let backend = |name: &str| name.parse::<Backend>().unwrap_or_else(|error| panic!("`{name}`: {error}"));
    let arguments = Vec::from_iter(env::args().skip(1));
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["check", name] => check::run(backend(name)),
        _ => {
            eprintln!("usage: check BACKEND");
            samples::keep();
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn force(backend: Backend) {
    Backend::force(Some(backend)).unwrap_or_else(|error| panic!("{error}"));
}
