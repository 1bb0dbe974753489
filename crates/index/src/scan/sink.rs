//! Where a scan's lines go.

use super::Scan;
use super::found::is_own_line;
use super::state::Written;
use crate::Error;
use crate::disk::{self, Access};
use crate::hex::Hex;
use fastk1_bip352::Network;
use fastk1_hash::Sha256;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// Where a [`Scan`] writes its lines. They hold the payments' tweaks, so keep them private.
#[non_exhaustive]
pub enum Destination<'a> {
    /// A file. One that has contents is refused, unless the scan resumes it or may [overwrite](Scan::overwrite) it. If
    /// it is new, only its owner may read it.
    File(&'a Path),
    /// Anything else.
    Stream(&'a mut dyn Write),
}

pub enum Sink<'a> {
    File { path: &'a Path, file: File, length: u64, hasher: Sha256 },
    Stream(&'a mut dyn Write),
}

impl<'a> Sink<'a> {
    /// Keeps what the state vouches for. Lines after that were written just before a kill, and will be found again.
    pub fn open(
        scan: &Scan<'_>,
        destination: Destination<'a>,
        saved: Option<Written>,
    ) -> Result<Self, Error> {
        let path = match destination {
            Destination::Stream(stream) => return Ok(Self::Stream(stream)),
            Destination::File(path) => path,
        };
        let (mut hasher, mut length) = (Sha256::new(), 0);
        // A device or a pipe is only written to, so that a pipe's reader cannot die unnoticed.
        if disk::is_special(path) {
            let file = File::options().write(true).open(path).map_err(Error::io(path))?;
            return Ok(Self::File { path, file, length, hasher });
        }
        let mut file = disk::open(path, Access::Owner)?;
        disk::lock(&file, path)?;
        if let Some(saved) = saved {
            let (mut kept, mut buffer) = ((&file).take(saved.length), [0; 8192]);
            while let count @ 1.. = kept.read(&mut buffer).map_err(Error::io(path))? {
                hasher.update(&buffer[..count]);
            }
            if hasher.clone().finalize() != saved.sha256.0 {
                let cause =
                    "it lacks lines that the state says were written; restore it, or start a new state";
                return Err(Error::file(path, cause));
            }
            length = saved.length;
        }
        let is_longer = file.metadata().map_err(Error::io(path))?.len() > length;
        if is_longer
            && !scan.overwrite
            && !(saved.is_some() && rest_is_own(&file, scan).map_err(Error::io(path))?)
        {
            let cause = "it holds what this scan did not write; name a new file, or ask to overwrite it";
            return Err(Error::file(path, cause));
        }
        file.set_len(length).and_then(|()| file.seek(SeekFrom::Start(length))).map_err(Error::io(path))?;
        Ok(Self::File { path, file, length, hasher })
    }

    pub fn write(&mut self, lines: &str) -> Result<(), Error> {
        match self {
            _ if lines.is_empty() => Ok(()),
            Self::Stream(stream) => {
                stream.write_all(lines.as_bytes()).and_then(|()| stream.flush()).map_err(Error::Output)
            }
            Self::File { path, file, length, hasher } => {
                hasher.update(lines.as_bytes());
                *length += lines.len() as u64;
                file.write_all(lines.as_bytes()).map_err(Error::io(path))
            }
        }
    }

    /// Waits until a file's lines are on the disk, and describes them.
    pub fn sync(&self) -> Result<Option<Written>, Error> {
        let Self::File { path, file, length, hasher } = self else { return Ok(None) };
        file.sync_data().map_err(Error::io(path))?;
        Ok(Some(Written { length: *length, sha256: Hex(hasher.clone().finalize()) }))
    }
}

/// Whether the rest of the file is lines of this wallet. A state that vouches for no line fits any file.
fn rest_is_own(file: &File, scan: &Scan<'_>) -> io::Result<bool> {
    let spend_key = scan.scanner.address(Network::Mainnet).spend_key();
    let (mut rest, mut line) = (BufReader::new(file), Vec::new());
    // No line of ours is so long.
    while rest.by_ref().take(1024).read_until(b'\n', &mut line)? > 0 {
        if !is_own_line(&line, &spend_key) {
            return Ok(false);
        }
        line.clear();
    }
    Ok(true)
}
