//! Secrets that are typed on a terminal.

#![cfg(unix)]

use crate::derive::{ADDRESS, PHRASE};
use crate::run::{Outcome, SECRET, command, public_key};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{LocalModes, tcgetattr};
use std::io::{Read, Write};
use std::{fs::File, os::unix::process::ExitStatusExt, process::Child, thread, time::Duration};

/// The command, with a terminal as its standard input. `TTY` in its arguments is that terminal's name.
struct Session {
    keyboard: File,
    terminal: File,
    modes: LocalModes,
    child: Child,
}

impl Session {
    fn start(arguments: &str) -> Self {
        let keyboard = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        pty::grantpt(&keyboard).unwrap();
        pty::unlockpt(&keyboard).unwrap();
        let name = pty::ptsname(&keyboard, Vec::new()).unwrap().into_string().unwrap();
        let terminal = File::open(&name).unwrap();
        let modes = tcgetattr(&terminal).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ECHO));
        let child = command(&arguments.replace("TTY", &name)).stdin(terminal.try_clone().unwrap()).spawn();
        Session { keyboard, terminal, modes, child: child.unwrap() }
    }

    fn echoes(&self) -> bool {
        tcgetattr(&self.terminal).unwrap().local_modes.contains(LocalModes::ECHO)
    }

    /// Waits for a prompt with these words, and types.
    fn answer(&mut self, prompt: &str, text: &str) {
        read_until(self.child.stderr.as_mut().unwrap(), prompt);
        self.keyboard.write_all(text.as_bytes()).unwrap();
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// The terminal must have shown only line ends, be as it was, and hold nothing for the shell to read. A signal
    /// gives a negative code.
    fn finish(mut self) -> Outcome {
        let output = self.child.wait_with_output().unwrap();
        assert_eq!(tcgetattr(&self.terminal).unwrap().local_modes, self.modes);
        self.keyboard.write_all(b"$\n").unwrap();
        assert_eq!(read_until(&mut self.keyboard, "$").trim(), "$");
        assert_eq!(read_until(&mut self.terminal, "\n"), "$\n");
        let code = output.status.code().or(output.status.signal().map(|signal| -signal)).unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { code, stdout, stderr }
    }
}

fn read_until(stream: &mut impl Read, end: &str) -> String {
    let (mut text, mut byte) = (String::new(), [0]);
    while !text.ends_with(end) {
        stream.read_exact(&mut byte).unwrap_or_else(|error| panic!("{error}, after {text:?}"));
        text.push(byte[0].into());
    }
    text
}

#[test]
fn a_key_is_not_shown_and_enter_ends_it() {
    let address = format!("sp address --spend-pubkey {}", public_key());
    let others = cfg!(feature = "sp").then_some((&*address, "sp1"));
    for (arguments, start) in
        [("pubkey", &*public_key()), ("pubkey --secret-file TTY", "0")].into_iter().chain(others)
    {
        let mut session = Session::start(arguments);
        session.answer("Secret key in hex", &format!("{SECRET}\nmore\n"));
        let outcome = session.finish();
        assert!(outcome.code == 0 && outcome.stdout.starts_with(start), "{outcome:?}");
    }
}

#[test]
fn a_pasted_pem_ends_with_its_keys_block() {
    let mut session = Session::start("pubkey");
    session.answer("Secret key", include_str!("../../../keys/tests/fixtures/sec1.pem"));
    assert_eq!(session.finish().stdout, public_key() + "\n");
}

#[cfg(feature = "sp")]
#[test]
fn a_silent_payment_wallets_mnemonic_may_take_several_lines() {
    let mut session = Session::start("sp address");
    session.answer("blank line", &format!("{}\n\n", PHRASE.replace(' ', "\n")));
    assert_eq!(session.finish().stdout, crate::run::run_with("sp address", PHRASE).stdout);
}

#[test]
fn a_mnemonic_is_not_shown_and_may_take_several_lines() {
    for command in ["derive", "message sign --json --message hi"] {
        let mut session = Session::start(&format!("{command} --path 84h/0h/0h/0/0"));
        session.answer("blank line", &format!("{}\n\n", PHRASE.replace(' ', "\n")));
        assert!(session.finish().stdout.contains(ADDRESS));
    }
}

#[test]
fn a_passphrase_is_not_shown_and_must_be_typed_twice() {
    let start = |again| {
        let mut session = Session::start("derive --path m --show-secrets --passphrase-file TTY");
        session.answer("Passphrase", "TREZOR\n");
        session.answer("again", again);
        session
    };
    let mut session = start("TREZOR\n");
    session.answer("blank line", &format!("{PHRASE}\n\n"));
    assert!(session.finish().stdout.contains("xprv9s21ZrQH143K3h3fDYiay8mocZ3afhfULfb5GX8kCBdno7"));
    start("TRESOR\n").finish().assert_fails(2, "typed differently");
}

#[test]
fn the_echo_comes_back_after_an_error() {
    let mut session = Session::start("pubkey");
    session.answer("Secret key", "nonsense\n");
    session.finish().assert_fails(2, "not hex");
}

#[test]
fn the_echo_comes_back_after_a_signal_which_still_ends_the_command() {
    for signal in [Signal::INT, Signal::TERM] {
        let mut session = Session::start("pubkey");
        session.answer("Secret key", "");
        assert!(!session.echoes());
        session.signal(signal);
        assert_eq!(session.finish().code, -signal.as_raw());
    }
}

#[test]
fn the_echo_is_on_while_the_command_is_stopped_and_off_once_it_continues() {
    let mut session = Session::start("pubkey");
    session.answer("Secret key", "");
    session.signal(Signal::TSTP);
    waitpid(Some(Pid::from_child(&session.child)), WaitOptions::UNTRACED).unwrap();
    assert!(session.echoes());
    session.signal(Signal::CONT);
    while session.echoes() {
        thread::sleep(Duration::from_millis(5));
    }
    session.answer("", &format!("{SECRET}\n"));
    assert_eq!(session.finish().stdout, public_key() + "\n");
}
