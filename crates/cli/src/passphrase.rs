//! Reads the file that `--passphrase-file` names.
//!
//! Every passphrase gives a valid wallet, so no checksum could catch a wrong guess at its encoding. It loses one
//! final line ending, and a file that would need any other change is refused.

use crate::{echo, failure::Failure, secret, stdio};
use std::io::{self, IsTerminal};
use std::{fs::File, path::Path};
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

const LIMIT: usize = 4096;

/// A slip of the finger would not show, so a terminal is asked twice.
fn contents(file: File) -> io::Result<Zeroizing<Vec<u8>>> {
    let _echo = echo::off(&file)?;
    let read = |prompt| secret::read(&file, LIMIT, prompt, |typed| typed.ends_with(b"\n"));
    let contents = read("Passphrase (not shown): ")?;
    if file.is_terminal() && !bool::from(read("The same again: ")?.ct_eq(&contents)) {
        return Err(io::Error::other("the passphrase was typed differently the second time"));
    }
    Ok(contents)
}

pub fn read(path: &Path) -> Result<Zeroizing<String>, Failure> {
    let contents = File::open(path).and_then(contents).map_err(|error| {
        Failure::error(format!("cannot read the file that --passphrase-file names: {error}"))
    })?;
    let text = match str::from_utf8(&contents) {
        Ok(text) if text.starts_with('\u{feff}') => Err("starts with a byte-order mark"),
        Ok(text) if !text.contains('\0') => Ok(text),
        _ => Err("is not UTF-8"),
    };
    let text = text.map_err(|fault| {
        Failure::error(format!(
            "the passphrase file {fault}, which would give another wallet; save it as UTF-8 with no byte-order mark"
        ))
    })?;
    let text = ["\r\n", "\n", "\r"].iter().find_map(|ending| text.strip_suffix(ending)).unwrap_or(text);
    if text.contains(['\r', '\n']) {
        stdio::tell("warning: the passphrase file has more than one line, and all of it counts\n");
    } else if text.trim() != text {
        stdio::tell("warning: the passphrase starts or ends with white space, which counts\n");
    } else if text.is_empty() {
        stdio::tell("warning: the passphrase file is empty, so this is the wallet with no passphrase\n");
    }
    Ok(Zeroizing::new(text.into()))
}
