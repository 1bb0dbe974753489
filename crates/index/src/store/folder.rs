//! A folder of segments: Parquet files that each hold a run of blocks, and never change.
//!
//! The manifest lists the segments, and replacing it is the commit. A segment is written under a hidden name, takes
//! its own name after its commit, and is hidden again once a commit has retired it. So a tool that reads every
//! `*.parquet` never sees a row twice. A retired segment is deleted when no scan holds the readers' lock.

use crate::disk::{self, Access, VERSION, has_extension};
use crate::network::Named;
use crate::{Error, Network};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const MANIFEST: &str = "_manifest.json";
pub const WRITER_LOCK: &str = "_writer.lock";
pub const READERS_LOCK: &str = "_readers.lock";

#[derive(Clone, Serialize, Deserialize)]
pub struct Manifest {
    version: u32,
    pub network: Named,
    /// The number of commits, which keeps segments' names apart.
    pub commits: u64,
    /// By rising height.
    pub segments: Vec<Segment>,
    pub retired: Vec<Segment>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Segment {
    pub first: u32,
    pub last: u32,
    pub commit: u64,
}

impl Segment {
    fn name(&self) -> String {
        format!("{:09}-{:09}-{}.parquet", self.first, self.last, self.commit)
    }

    pub fn path(&self, folder: &Path) -> PathBuf {
        folder.join(self.name())
    }

    pub fn hidden_path(&self, folder: &Path) -> PathBuf {
        disk::beside(&self.path(folder), "hidden")
    }

    /// The names to try in turn. It changes its name at most twice, and so cannot slip past.
    pub fn names(&self, folder: &Path) -> [PathBuf; 3] {
        [self.hidden_path(folder), self.path(folder), self.hidden_path(folder)]
    }

    /// Opens it under either name.
    pub fn open(&self, folder: &Path) -> Result<File, Error> {
        let shown = self.path(folder);
        for path in self.names(folder) {
            match File::open(path) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                outcome => return outcome.map_err(Error::io(&shown)),
            }
        }
        Err(Error::file(&shown, format!("the file is missing, with blocks {} to {}", self.first, self.last)))
    }
}

impl Manifest {
    pub fn new(network: Network) -> Self {
        Manifest {
            version: VERSION,
            network: Named(network),
            commits: 0,
            segments: Vec::new(),
            retired: Vec::new(),
        }
    }

    pub fn read(folder: &Path) -> Result<Option<Self>, Error> {
        let path = folder.join(MANIFEST);
        let parse = |json: Vec<u8>| disk::parse_versioned(&json, "the manifest");
        disk::read_if_there(&path)?.map(parse).transpose().map_err(|cause| Error::file(&path, cause))
    }

    pub fn commit(&self, folder: &Path) -> Result<(), Error> {
        disk::replace_with_json(&folder.join(MANIFEST), Access::Anyone, self)
    }

    /// The first of these files that is no segment, live or retired.
    pub fn stranger<'a>(&self, folder: &Path, files: &'a [PathBuf]) -> Option<&'a PathBuf> {
        let known: HashSet<_> = self.segments.iter().chain(&self.retired).map(|it| it.path(folder)).collect();
        files.iter().find(|file| has_extension(file, "parquet") && !known.contains(*file))
    }

    /// Makes the folder agree with the manifest, after a commit or a kill.
    pub fn tidy(&mut self, folder: &Path) -> Result<(), Error> {
        let present: HashSet<_> = list(folder)?.into_iter().collect();
        let hiding = self.retired.iter().map(|it| (it.path(folder), it.hidden_path(folder)));
        let showing = self.segments.iter().map(|it| (it.hidden_path(folder), it.path(folder)));
        for (from, to) in hiding.chain(showing).filter(|(from, _)| present.contains(from)) {
            fs::rename(&from, to).map_err(Error::io(&from))?;
        }
        let readers = disk::open(&folder.join(READERS_LOCK), Access::Anyone)?;
        if readers.try_lock().is_ok() {
            for path in list(folder)? {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if name.starts_with('.')
                    && (name.ends_with(".parquet.hidden") || name.ends_with(".hidden.tmp"))
                {
                    fs::remove_file(&path).map_err(Error::io(&path))?;
                }
            }
            self.retired.clear();
        }
        Ok(())
    }
}

fn list(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    entries.map_err(Error::io(folder))
}

/// What a folder holds, in order, less the names that start with `.` or `_`, as DuckDB and Spark have it.
pub fn visible(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut paths = list(folder)?;
    paths
        .retain(|path| !matches!(path.file_name().unwrap_or_default().as_encoded_bytes(), [b'.' | b'_', ..]));
    paths.sort();
    Ok(paths)
}
