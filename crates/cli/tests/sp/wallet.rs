//! A wallet whose scan key is the tests' secret, and a folder to work in.

use crate::run::{Outcome, SECRET, command, finish};
use fastk1_bip352::{PublicKey, Scanner, SecretKey};
use fastk1_testkit::hex;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

pub fn spend_key() -> PublicKey {
    SecretKey::from_bytes(&[2; 32]).unwrap().public_key()
}

pub fn scanner() -> Scanner {
    Scanner::new(SecretKey::from_bytes(&hex::array(SECRET)).unwrap(), spend_key())
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Folder(tempfile::tempdir().unwrap());
        folder.write("key", format!("{SECRET}\n"));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `fastk1 sp` in this folder, with the scan key on standard input and the spend key for `SPEND`.
    pub fn command(&self, arguments: &str) -> Command {
        let spend = format!("--spend-pubkey {}", hex::encode(spend_key().to_bytes()));
        let mut command = command(&format!("sp {}", arguments.replace("SPEND", &spend)));
        command.current_dir(self.0.path()).stdin(File::open(self.path("key")).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        finish(&mut self.command(arguments))
    }

    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> Outcome {
        let outcome = self.run(arguments);
        assert_eq!(outcome.code, 0, "{outcome:?}");
        outcome
    }
}
