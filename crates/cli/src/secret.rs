//! Reads a secret from standard input or a file. Arguments are no place for one: other users can list them,
//! and shells keep them in their history.

use crate::{echo, failure::Failure, hex, stdio, text};
use fastk1::keys::SecretKey;
use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::PathBuf,
};
use zeroize::Zeroizing;

/// The most bytes of input: ample for a key in UTF-16 among blank lines.
const LIMIT: usize = 1024;

#[derive(clap::Args)]
pub struct Source {
    /// Read the secret key, in hex, from this file instead of standard input
    #[arg(long, value_name = "FILE")]
    secret_file: Option<PathBuf>,
}

impl Source {
    pub fn read_key(&self) -> Result<SecretKey, Failure> {
        // The path is never shown, because `--secret-file` followed by the key itself is an easy mistake.
        let (place, file) = match &self.secret_file {
            Some(path) => ("the file that --secret-file names", File::open(path)),
            None => ("standard input", stdio::input()),
        };
        let contents = file
            .and_then(|file| {
                read(&file, LIMIT, "Secret key in hex (not shown): ", |typed| typed.ends_with(b"\n"))
            })
            .map_err(|error| Failure::error(format!("cannot read the secret key from {place}: {error}")))?;
        let mut bytes = Zeroizing::new([0; 32]);
        hex::decode_into(&text::to_utf8(&contents), &mut *bytes)
            .map_err(|error| Failure::error(format!("bad secret key from {place}: {error}")))?;
        SecretKey::from_bytes(&bytes).map_err(Failure::error)
    }
}

/// Reads to the end. A terminal gets the prompt, shows nothing, and is read only until `is_whole` says so.
pub fn read(
    mut file: &File,
    limit: usize,
    prompt: &str,
    is_whole: fn(&[u8]) -> bool,
) -> io::Result<Zeroizing<Vec<u8>>> {
    let (is_terminal, _echo) = (file.is_terminal(), echo::off(file)?);
    if is_terminal {
        stdio::tell(prompt);
    }
    let (mut buffer, mut length) = (Zeroizing::new(vec![0; limit + 1]), 0);
    while !(is_terminal && is_whole(&buffer[..length])) {
        match file.read(&mut buffer[length..]) {
            Ok(0) => break,
            Ok(count) => length += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        if length > limit {
            return Err(io::Error::other(format!("it holds more than {limit} bytes")));
        }
    }
    buffer.truncate(length);
    Ok(buffer)
}

/// 32 bytes from the operating system.
pub fn random() -> Result<Zeroizing<[u8; 32]>, Failure> {
    let mut bytes = Zeroizing::new([0; 32]);
    getrandom::fill(&mut *bytes)
        .map_err(|error| Failure::error(format!("the system gave no random bytes: {error}")))?;
    Ok(bytes)
}
