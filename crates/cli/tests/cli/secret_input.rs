//! The forms in which a secret key may come, and those that are refused.

use crate::run::{Outcome, SECRET, command, finish, public_key, run_with};
use std::fs;

/// `pubkey` with the input on standard input, and in a file.
fn both_ways(input: &[u8]) -> [Outcome; 2] {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    [run_with("pubkey", input), finish(command("pubkey --secret-file").arg(file.path()))]
}

#[test]
fn a_key_reads_the_same_however_it_was_saved() {
    let upper = SECRET.to_uppercase();
    for text in [
        SECRET.into(),
        format!("0x{SECRET}\n"),
        format!("\r\n \t0X{upper} \r\n\r\n"),
        format!("\u{feff}{SECRET}\r\n"),
        format!("\u{feff}\u{200b}{SECRET}\u{a0}"),
    ] {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        for input in [text.as_bytes(), &utf16(u16::to_le_bytes), &utf16(u16::to_be_bytes)] {
            for outcome in both_ways(input) {
                assert_eq!(outcome.printed(), public_key(), "{input:?}");
            }
        }
    }
}

#[test]
fn a_bad_key_is_refused_with_its_cause() {
    for (text, cause) in [
        (String::new(), "it is empty"),
        (" \r\n".into(), "it is empty"),
        (SECRET[1..].into(), "64 hex digits (32 bytes), not 63"),
        (format!("0x{}", &SECRET[2..]), "not 62"),
        (format!("{SECRET}01"), "not 66"),
        (format!("{}g", &SECRET[1..]), "not hex"),
        (format!("0x0x{SECRET}"), "not hex"),
        (format!("{SECRET}\n{SECRET}\n"), "not hex"),
        ("00".repeat(32), "zero or not below"),
        ("ff".repeat(32), "zero or not below"),
    ] {
        both_ways(text.as_bytes()).iter().for_each(|outcome| outcome.assert_fails(2, cause));
    }
    run_with("pubkey", b"\xff\xfe\x00\xd8").assert_fails(2, "not hex");
}

#[test]
fn input_may_have_1024_bytes_and_no_more() {
    assert_eq!(run_with("pubkey", format!("{SECRET:1024}")).printed(), public_key());
    run_with("pubkey", format!("{SECRET:1025}")).assert_fails(2, "more than 1024 bytes");
}

#[test]
fn an_unreadable_file_is_bad_input() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path(), &folder.path().join("absent")] {
        finish(command("pubkey --secret-file").arg(path)).assert_fails(2, "cannot read the secret key");
    }
}
