//! Files that a kill or a full disk leaves whole, and locks that end with their process.

use crate::Error;
use serde::{Deserialize, de::DeserializeOwned};
use std::ffi::OsString;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

/// Who may read a new file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Anyone,
    Owner,
}

fn options(access: Access) -> OpenOptions {
    let mut options = OpenOptions::new();
    if access == Access::Owner {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.read(true).write(true);
    options
}

/// Opens or creates a file to read and write, and keeps its contents.
pub fn open(path: &Path, access: Access) -> Result<File, Error> {
    options(access).create(true).truncate(false).open(path).map_err(Error::io(path))
}

/// Whether something other than a regular file is there, such as a pipe or a device.
pub fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|about| !about.is_file())
}

fn check_regular(path: &Path) -> Result<(), Error> {
    if is_special(path) { Err(Error::file(path, "it is not a regular file")) } else { Ok(()) }
}

/// Takes the lock of `file`, which guards `guarded`, without waiting.
pub fn lock(file: &File, guarded: &Path) -> Result<(), Error> {
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => Error::Locked(guarded.into()),
        TryLockError::Error(error) => Error::Io(guarded.into(), error),
    })
}

/// `.NAME.suffix` beside the file, a name that DuckDB and Spark pass over.
pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.extend([path.file_name().unwrap_or_default(), ".".as_ref(), suffix.as_ref()]);
    path.with_file_name(name)
}

/// Gives the file new contents, all or nothing, and waits until they are on the disk.
pub fn replace(
    path: &Path,
    access: Access,
    write: impl FnOnce(&mut BufWriter<File>) -> Result<(), Error>,
) -> Result<(), Error> {
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.into());
    check_regular(path)?;
    // A kill may have left one. It is not reused, as it could be a link to another file.
    let temporary = beside(path, "fastk1-tmp");
    let _ = fs::remove_file(&temporary);
    let file = step().and_then(|()| options(access).create_new(true).open(&temporary));
    let file = file.map_err(Error::io(&temporary))?;
    let attempt = || {
        let mut file = BufWriter::new(file);
        write(&mut file)?;
        step()
            .and_then(|()| file.flush())
            .and_then(|()| file.get_ref().sync_all())
            .map_err(Error::io(path))?;
        drop(file);
        let renamed = step().and_then(|()| fs::rename(&temporary, path));
        renamed.and_then(|()| step()).and_then(|()| sync_folder_of(path)).map_err(Error::io(path))
    };
    attempt().inspect_err(|_| drop(fs::remove_file(&temporary)))
}

pub fn rename(from: &Path, to: &Path) -> Result<(), Error> {
    step().and_then(|()| fs::rename(from, to)).map_err(Error::io(from))
}

pub fn remove(path: &Path) -> Result<(), Error> {
    step().and_then(|()| fs::remove_file(path)).map_err(Error::io(path))
}

/// Comes before each change to a folder. There the tests look at what a kill would leave, or make the disk refuse.
fn step() -> io::Result<()> {
    #[cfg(test)]
    crate::store::kills::step()?;
    Ok(())
}

/// [`replace`] with a value in JSON.
pub fn replace_with_json(path: &Path, access: Access, value: &impl serde::Serialize) -> Result<(), Error> {
    replace(path, access, |file| {
        let written = serde_json::to_writer_pretty(&mut *file, value).map_err(io::Error::from);
        written.and_then(|()| writeln!(file)).map_err(Error::io(path))
    })
}

fn sync_folder_of(path: &Path) -> io::Result<()> {
    // Windows cannot open a folder.
    if cfg!(unix) { File::open(path.with_file_name("."))?.sync_all() } else { Ok(()) }
}

/// A file's contents, or `None` if it is absent or empty. One of more than `limit` bytes is refused unread.
pub fn read_if_there(path: &Path, what: &str, limit: u64) -> Result<Option<Vec<u8>>, Error> {
    check_regular(path)?;
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        file => file.map_err(Error::io(path))?,
    };
    let (size, mut bytes) = (file.metadata().map_err(Error::io(path))?.len(), Vec::new());
    if size > limit {
        return Err(Error::file(path, format!("it has {size} bytes, which is too large for {what}")));
    }
    file.take(limit).read_to_end(&mut bytes).map_err(Error::io(path))?;
    Ok(Some(bytes).filter(|bytes| !bytes.is_empty()))
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> serde_json::Result<T> {
    match encoding_rs::UTF_8.decode(json) {
        (text, _, false) => serde_json::from_str(&text),
        _ => Err(serde::de::Error::custom("it is not UTF-8")),
    }
}

/// The version that JSON of ours states.
pub fn version_of(json: &[u8]) -> serde_json::Result<u32> {
    #[derive(Deserialize)]
    struct Head {
        version: u32,
    }
    parse(json).map(|Head { version }| version)
}

/// Reads JSON of ours, which a message calls `what`. The version is read first, as another may have other fields.
pub fn parse_versioned<T: DeserializeOwned>(json: &[u8], what: &str, newest: u32) -> Result<T, String> {
    let damaged = |error| format!("{what} is damaged: {error}");
    match version_of(json).map_err(damaged)? {
        version if (1..=newest).contains(&version) => parse(json).map_err(damaged),
        other => Err(format!("{what} has version {other}, and this release reads up to version {newest}")),
    }
}

/// Whether the name ends in this extension, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
