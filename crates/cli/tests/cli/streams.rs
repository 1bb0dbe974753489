//! Standard streams that are endless, closed, full or a terminal.

#![cfg(unix)]

use crate::run::{SECRET, command, finish, public_key, run};
use rustix::pty::{self, OpenptFlags};
use std::{
    fs::File,
    io::{self, Write},
};

#[test]
fn endless_input_is_refused() {
    finish(command("pubkey").stdin(File::open("/dev/zero").unwrap())).assert_fails(2, "more than 1024 bytes");
    run("pubkey --secret-file /dev/zero").assert_fails(2, "more than 1024 bytes");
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

fn keyboard_and_terminal() -> (File, File) {
    let keyboard = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
    pty::grantpt(&keyboard).unwrap();
    pty::unlockpt(&keyboard).unwrap();
    let terminal = File::open(pty::ptsname(&keyboard, Vec::new()).unwrap().to_str().unwrap()).unwrap();
    (keyboard, terminal)
}

#[test]
fn a_mnemonic_on_a_terminal_may_take_several_lines_and_a_blank_one_ends_it() {
    let (mut keyboard, terminal) = keyboard_and_terminal();
    write!(keyboard, "{}\n\nmore\n\x04", crate::derive::PHRASE.replace(' ', "\n")).unwrap();
    let outcome = finish(command("derive --path 84h/0h/0h/0/0").stdin(terminal));
    assert!(
        outcome.stdout.contains(crate::derive::ADDRESS) && outcome.stderr.contains("blank line"),
        "{outcome:?}"
    );
}

#[test]
fn a_terminal_gets_a_prompt_and_enter_ends_the_key() {
    let (mut keyboard, terminal) = keyboard_and_terminal();
    // A reader that went past the first line would fail on the second, and stop at the Ctrl-D.
    write!(keyboard, "{SECRET}\nmore\n\x04").unwrap();
    let outcome = finish(command("pubkey").stdin(terminal));
    assert_eq!((outcome.code, outcome.stdout), (0, public_key() + "\n"));
    assert!(outcome.stderr.starts_with("Secret key in hex"));
}
