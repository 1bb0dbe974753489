//! Starts the command, and judges how it ended.

use fastk1_testkit::{hex, libsecp::PublicKey};
use std::{
    io::{self, Write},
    process::{Command, Output, Stdio},
};

pub const SECRET: &str = "b7e151628aed2a6abf7158809cf4f3c762e7160f38b4da56a784d9045190cfef";
pub const DIGEST: &str = "243f6a8885a308d313198a2e03707344a4093822299f31d0082efa98ec4e6c89";

/// The compressed key of [`SECRET`].
pub fn public_key() -> String {
    hex::encode(PublicKey::create(&hex::array(SECRET)).unwrap().serialize())
}

/// The command, with `arguments` split at spaces.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fastk1"));
    command.args(arguments.split(' ').filter(|argument| !argument.is_empty()));
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(arguments: &str) -> Outcome {
    finish(&mut command(arguments))
}

pub fn run_with(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    finish_with(&mut command(arguments), input)
}

pub fn finish_with(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let (reader, mut writer) = io::pipe().unwrap();
    writer.write_all(input.as_ref()).unwrap();
    drop(writer);
    finish(command.stdin(reader))
}

pub fn finish(command: &mut Command) -> Outcome {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: status.code().expect("no signal"), stdout: text(stdout), stderr: text(stderr) }
}

#[derive(Debug)]
pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// What a success printed, without the last line end.
    #[track_caller]
    pub fn printed(&self) -> &str {
        assert!(self.code == 0 && self.stderr.is_empty(), "{self:?}");
        self.stdout.strip_suffix('\n').expect("a line end")
    }

    /// The verdict of `verify`, which must have reached one.
    #[track_caller]
    pub fn verdict(&self) -> bool {
        match self.code {
            0 => assert_eq!(self.printed(), "valid"),
            _ => self.assert_fails(1, "invalid: "),
        }
        self.code == 0
    }

    /// Asserts a failure that names its cause, and shows no four digits of [`SECRET`] in a row.
    #[track_caller]
    pub fn assert_fails(&self, code: i32, cause: &str) {
        assert!(self.code == code && self.stdout.is_empty() && self.stderr.contains(cause), "{self:?}");
        let message = self.stderr.to_lowercase();
        assert!((4..=SECRET.len()).all(|end| !message.contains(&SECRET[end - 4..end])), "{self:?}");
    }
}
