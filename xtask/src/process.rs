//! Runs other programs.

use crate::workspace;
use anyhow::{Context, Result, ensure};
use std::{env, path::Path, process::Command};

/// The variable that keeps Cargo, and every chore that it starts, off the network.
pub const OFFLINE: (&str, &str) = ("CARGO_NET_OFFLINE", "true");

/// Cargo at the workspace's root, with `arguments` split at white space.
pub fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(workspace::root()).args(arguments.split_whitespace());
    command
}

/// Shows a command, runs it, and requires success.
pub fn run(command: &mut Command) -> Result<()> {
    let line = describe(command);
    eprintln!("$ {line}");
    let status = command.status().with_context(|| cannot_start(command))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(())
}

/// Runs a command quietly and returns what it printed. A failure carries the command's own message.
pub fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().with_context(|| cannot_start(command))?;
    let message = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{} failed: {}", program(command), message.trim());
    Ok(output.stdout)
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}; is it installed?", program(command))
}

fn program(command: &Command) -> String {
    Path::new(command.get_program()).file_stem().unwrap_or_default().display().to_string()
}

/// A command's program and arguments.
pub fn describe(command: &Command) -> String {
    command.get_args().fold(program(command), |line, argument| format!("{line} {}", argument.display()))
}
