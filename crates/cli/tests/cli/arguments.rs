//! Help, and command lines that are wrong.

use crate::run::{DIGEST, SECRET, command, finish, public_key, run, run_with};

#[test]
fn help_and_version_go_to_standard_output() {
    assert!(run("--help").printed().contains("Exit codes"));
    assert!(run("sign --help").printed().contains("--secret-file <FILE>"));
    assert_eq!(run("--version").printed(), concat!("fastk1 ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_secret_among_the_arguments_is_refused_and_never_repeated() {
    for (arguments, cause) in [
        ("@", "unknown command"),
        ("help @", "unknown command"),
        ("pubkey @", "standard input"),
        ("pubkey -- @", "unexpected argument"),
        ("pubkey -@", "unexpected argument"),
        ("pubkey --@", "unexpected argument"),
        ("pubkey --secret @", "unexpected argument"),
        ("pubkey --secret=@", "unexpected argument"),
        ("pubkey --x-only=@", "unexpected value for --x-only"),
        ("pubkey --secret-file @", "cannot read the secret key from the file"),
        ("sign --scheme @", "one of: ecdsa, schnorr"),
        ("sign --digest @00", "--digest <HEX>: it must have 64 hex digits (32 bytes), not 66"),
        ("sign --entropy @z", "--entropy <HEX>: it is not hex"),
        ("recover --recovery-id @", "0, 1, 2 or 3"),
    ] {
        run(&arguments.replace('@', SECRET)).assert_fails(2, cause);
    }
    let outcome = run(&format!("verify --scheme ecdsa --digest {DIGEST} --pubkey {SECRET}01 --signature 30"));
    outcome.assert_fails(2, "starts with 02 or 03");
    assert!(!outcome.stderr.contains(&SECRET[..2]));
}

#[test]
fn a_malformed_command_line_names_its_fault() {
    for (arguments, cause) in [
        ("", "a command is required"),
        ("sign", "missing --scheme <SCHEME>, --digest <HEX>"),
        ("sign --scheme ecdsa --digest", "--digest <HEX> needs a value"),
        ("sign --scheme ecdsa --digest=", "--digest <HEX>: it is empty"),
        ("pubkey --x-only --x-only", "--x-only is given more than once"),
        ("verify --pubkey 123", "--pubkey <HEX>: it has an odd number of hex digits"),
        ("verify --signature 0x", "--signature <HEX>: it is empty"),
        ("verify --signature 12é", "--signature <HEX>: it is not hex"),
        ("recover --signature 1234", "128 hex digits"),
        ("recover --recovery-id 4", "0, 1, 2 or 3"),
        ("recover --recovery-id -1", "0, 1, 2 or 3"),
        ("recover --recovery-id 256", "0, 1, 2 or 3"),
    ] {
        run(arguments).assert_fails(2, cause);
    }
}

#[cfg(unix)]
#[test]
fn an_argument_that_is_not_utf8_is_bad_input() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    finish(command("sign --digest").arg(OsStr::from_bytes(b"\xff"))).assert_fails(2, "UTF-8");
}

#[test]
fn options_of_ecdsa_are_refused_for_schnorr() {
    let verify = format!("verify --pubkey {} --signature {DIGEST}{DIGEST}", public_key());
    for (start, option) in [("sign", "--grind"), ("sign", "--with-recovery-id"), (&verify, "--lax")] {
        run_with(&format!("{start} --scheme schnorr --digest {DIGEST} {option}"), SECRET)
            .assert_fails(2, &format!("{option} applies only to --scheme ecdsa"));
    }
}

#[test]
fn hex_arguments_may_have_a_prefix_capitals_and_white_space() {
    let signed = run_with(&format!("sign --scheme ecdsa --digest {DIGEST}"), SECRET);
    let mut verify = command("verify --scheme ecdsa");
    verify.args(["--digest", &format!(" 0X{}\r\n", DIGEST.to_uppercase())]);
    verify.args(["--pubkey", &format!("\t0x{} ", public_key()), "--signature", &signed.stdout]);
    assert!(finish(&mut verify).verdict());
}
