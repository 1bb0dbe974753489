//! Where a scan's lines go.

use super::state::Written;
use crate::Error;
use crate::disk::{self, Access};
use crate::hex::Hex;
use fastk1_hash::Sha256;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

/// Where a [`Scan`](crate::Scan) writes its lines. They hold the payments' tweaks, so keep them private.
#[non_exhaustive]
pub enum Destination<'a> {
    /// A file, which is emptied first unless the scan resumes. If it is new, only its owner may read it.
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
    pub fn open(destination: Destination<'a>, saved: Option<Written>) -> Result<Self, Error> {
        let path = match destination {
            Destination::Stream(stream) => return Ok(Self::Stream(stream)),
            Destination::File(path) => path,
        };
        let (file, mut hasher, mut length) = (disk::open(path, Access::Owner)?, Sha256::new(), 0);
        // A device or a pipe, such as /dev/null, can only be written to.
        if !file.metadata().map_err(Error::io(path))?.is_file() {
            return Ok(Self::File { path, file, length, hasher });
        }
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
        file.set_len(length).map_err(Error::io(path))?;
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
