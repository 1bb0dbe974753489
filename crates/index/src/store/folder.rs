//! A folder of segments: Parquet files that each hold a run of blocks, and never change.
//!
//! The manifest lists the segments, and replacing it is the commit. A segment is written under a hidden name, takes
//! its own name after its commit, and is hidden again once a commit has retired it. So a tool that reads every
//! `*.parquet` never sees a row twice. A retired segment is deleted when no scan holds the readers' lock.

use crate::disk::{self, Access, VERSION};
use crate::network::Named;
use crate::table::{Orphan, Record, Table};
use crate::{Error, Layout, Network};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const MANIFEST: &str = "_manifest.json";
pub const WRITER_LOCK: &str = "_writer.lock";
pub const READERS_LOCK: &str = "_readers.lock";

/// The most bytes of a manifest: some millions of segments.
const LIMIT: u64 = 256 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub struct Manifest {
    version: u32,
    pub network: Named,
    /// The number of commits, which keeps segments' names apart.
    pub commits: u64,
    /// By rising height.
    pub segments: Vec<Segment>,
    pub retired: Vec<Segment>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub orphans: Vec<Orphan>,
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
    pub fn open(&self, folder: &Path) -> Result<Table, Error> {
        let shown = self.path(folder);
        for path in self.names(folder) {
            match File::open(path) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                file => return Table::open(&shown, file.map_err(Error::io(&shown))?),
            }
        }
        Err(Error::file(&shown, format!("the file is missing, with blocks {} to {}", self.first, self.last)))
    }

    /// Its layout and its blocks, which must be what the manifest says.
    pub fn blocks(&self, folder: &Path, network: Network) -> Result<(Layout, Vec<Record>), Error> {
        let table = self.open(folder)?;
        let fitting = table.footer().filter(|(_, footer)| {
            footer.network.0 == network
                && self.first <= self.last
                && footer.blocks.iter().map(|block| block.height).eq(self.first..=self.last)
        });
        fitting.map(|(layout, footer)| (layout, footer.blocks.clone())).ok_or_else(|| self.misfit(folder))
    }

    fn misfit(&self, folder: &Path) -> Error {
        Error::file(&self.path(folder), "the file is not the one that the manifest lists")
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
            orphans: Vec::new(),
        }
    }

    pub fn read(folder: &Path) -> Result<Option<Self>, Error> {
        let (path, what) = (folder.join(MANIFEST), "the manifest");
        let parse = |json: Vec<u8>| disk::parse_versioned(&json, what, VERSION);
        disk::read_if_there(&path, what, LIMIT)?
            .map(parse)
            .transpose()
            .map_err(|cause| Error::file(&path, cause))
    }

    pub fn commit(&self, folder: &Path) -> Result<(), Error> {
        disk::replace_with_json(&folder.join(MANIFEST), Access::Anyone, self)
    }

    /// Holds the folder's visible files to the manifest, and gives `take` each segment's blocks in turn. The layout is
    /// `None` if there is no segment.
    pub fn check(
        &self,
        folder: &Path,
        files: &[PathBuf],
        mut take: impl FnMut(Vec<Record>),
    ) -> Result<Option<Layout>, Error> {
        let known: HashSet<_> = self.segments.iter().chain(&self.retired).map(|it| it.path(folder)).collect();
        // Whatever its name, it may hold rows that a scan would pass over.
        if let Some(file) = files.iter().find(|file| !known.contains(*file)) {
            return Err(Error::file(file, "the index's manifest does not list this file; move it away"));
        }
        let (mut common, mut below) = (None, None);
        for segment in &self.segments {
            let (layout, blocks) = segment.blocks(folder, self.network.0)?;
            if *common.get_or_insert(layout) != layout || below.replace(segment.last) >= Some(segment.first) {
                return Err(segment.misfit(folder));
            }
            take(blocks);
        }
        Ok(common)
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
                // A half-written one has a further suffix.
                if name.starts_with('.') && name.contains(".parquet.hidden") {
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
