//! Standard streams that are endless, closed or full.

#![cfg(unix)]

use crate::run::{SECRET, command, finish, run};
use std::{
    fs::File,
    io::{self, Write},
};

#[test]
fn endless_input_is_refused() {
    finish(command("pubkey").stdin(File::open("/dev/zero").unwrap())).assert_fails(2, "more than 4096 bytes");
    run("pubkey --secret-file /dev/zero").assert_fails(2, "more than 4096 bytes");
}

#[test]
fn closed_output_is_an_error() {
    // Closing a pipe would race with other tests' children, which hold its ends until they `exec`.
    let (output, _peer) = std::os::unix::net::UnixStream::pair().unwrap();
    output.shutdown(std::net::Shutdown::Write).unwrap();
    finish(command("--help").stdout(std::os::fd::OwnedFd::from(output))).assert_fails(2, "cannot write");
    finish(command("--help").stdout(File::open("/dev/null").unwrap())).assert_fails(2, "cannot write");
}

#[cfg(target_os = "linux")]
#[test]
fn full_output_is_an_error_even_if_it_cannot_be_reported() {
    let full = || File::options().write(true).open("/dev/full").unwrap();
    let (reader, mut writer) = io::pipe().unwrap();
    writer.write_all(SECRET.as_bytes()).unwrap();
    drop(writer);
    finish(command("pubkey").stdin(reader).stdout(full())).assert_fails(2, "cannot write to standard output");
    assert_eq!(finish(command("--help").stdout(full()).stderr(full())).code, 2);
}
