//! Adds blocks to an index.

use super::folder::{self, Manifest, Segment, WRITER_LOCK};
use super::plan::{Blocks, Change, Plan};
use crate::disk::{self, Access, has_extension};
use crate::entry::Entry;
use crate::table::{CSV_HEADER, Table, write_csv, write_parquet};
use crate::{Block, Error, Index, Layout, Network};
use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

/// The one writer of an index. It holds a lock until it is dropped or its process ends.
pub struct Writer {
    path: PathBuf,
    form: Form,
    layout: Layout,
    pub(crate) network: Network,
    /// A CSV file records no blocks, so there these are only the ones that this writer has added.
    pub(crate) blocks: Blocks,
    _lock: File,
}

enum Form {
    Folder(Manifest),
    Parquet,
    Csv,
}

impl fmt::Debug for Writer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("path", &self.path).finish_non_exhaustive()
    }
}

impl Writer {
    /// Opens an index, or starts one. A name that ends in `.csv` or `.parquet` is a single file, which every
    /// addition writes anew; any other is a folder, which grows without rewriting.
    ///
    /// A network or a layout that is given must be the index's own. For a new index the defaults are
    /// [`Network::Mainnet`] and [`Layout::Full`]. A file or folder that holds something else is refused.
    pub fn open(
        path: impl AsRef<Path>,
        network: Option<Network>,
        layout: Option<Layout>,
    ) -> Result<Self, Error> {
        let path = path.as_ref();
        let (is_folder, is_csv) = (Self::is_folder(path), has_extension(path, "csv"));
        if is_csv && !is_folder && layout == Some(Layout::Frigate) {
            return Err(Error::file(path, "Frigate's table is Parquet, not CSV"));
        }
        if is_folder {
            fs::create_dir_all(path).map_err(Error::io(path))?;
            if !folder::visible(path)?.is_empty() && Manifest::read(path)?.is_none() {
                return Err(Error::file(path, "the folder is not empty, and is not an index"));
            }
        }
        let lock = if is_folder { path.join(WRITER_LOCK) } else { disk::beside(path, "lock") };
        let lock = disk::open(&lock, Access::Anyone)?;
        disk::lock(&lock, path)?;

        let manifest = if is_folder { Manifest::read(path)? } else { None };
        let exists = if is_folder { manifest.is_some() } else { has_contents(path) };
        let chain = if exists { Index::open(path)?.chain } else { None };
        if exists && chain.is_none() && !(is_csv && has_our_header(path)) {
            return Err(Error::file(path, "it is not an index that fastk1 wrote, so it is left as it is"));
        }
        let (old_network, old_layout) = chain.as_ref().map(|chain| (chain.network, chain.layout)).unzip();
        if let (Some(old), Some(new)) = (old_network, network)
            && old != new
        {
            return Err(Error::file(path, format!("the index is for the network {old}, not {new}")));
        }
        if old_layout.flatten().zip(layout).is_some_and(|(old, new)| old != new) {
            return Err(Error::file(path, "one index cannot hold both full rows and Frigate's"));
        }

        let network = old_network.or(network).unwrap_or(Network::Mainnet);
        let form = if is_folder {
            let mut manifest = manifest.unwrap_or_else(|| Manifest::new(network));
            manifest.tidy(path)?;
            if !exists {
                manifest.commit(path)?;
            }
            Form::Folder(manifest)
        } else if is_csv && chain.is_none() {
            Form::Csv
        } else {
            Form::Parquet
        };
        let layout = old_layout.flatten().or(layout).unwrap_or(Layout::Full);
        let blocks =
            chain.into_iter().flat_map(|chain| chain.blocks).map(|block| (block.height, block)).collect();
        Ok(Writer { path: path.into(), form, layout, network, blocks, _lock: lock })
    }

    /// Whether [`open`](Self::open) takes this path for a folder.
    pub fn is_folder(path: &Path) -> bool {
        path.is_dir() || !(has_extension(path, "csv") || has_extension(path, "parquet"))
    }

    /// Adds blocks in any order, all or none. One that the index has is passed over, or refused if its rows differ.
    /// One with another hash than the index's block at its height replaces that block and those that build on it.
    pub fn add(&mut self, blocks: Vec<Block>) -> Result<Change, Error> {
        let plan = Plan::new(&self.blocks, blocks, self.layout)?;
        if plan.added.is_empty() {
            return Ok(Change::default());
        }
        match &self.form {
            Form::Folder(manifest) => self.form = Form::Folder(self.commit_segments(manifest, &plan)?),
            Form::Parquet | Form::Csv => self.rewrite_file(&plan)?,
        }
        plan.apply(&mut self.blocks);
        if let Form::Folder(manifest) = &mut self.form {
            manifest.tidy(&self.path)?;
        }
        Ok(plan.change())
    }

    fn commit_segments(&self, old: &Manifest, plan: &Plan) -> Result<Manifest, Error> {
        let (mut manifest, commit) = (old.clone(), old.commits + 1);
        (manifest.commits, manifest.segments) = (commit, Vec::new());
        let write = |segment: Segment, blocks, entries: &mut dyn Iterator<Item = _>| {
            disk::replace(&segment.hidden_path(&self.path), Access::Anyone, |file| {
                write_parquet(&segment.path(&self.path), file, (self.network, self.layout), blocks, entries)
            })
            .map(|()| segment)
        };
        for &segment in &old.segments {
            // A segment's blocks build on each other, so those that go are its last.
            let Some(&cut) = plan.dropped.range(segment.first..=segment.last).next() else {
                manifest.segments.push(segment);
                continue;
            };
            manifest.retired.push(segment);
            if cut > segment.first {
                let table = Table::open(&segment.path(&self.path), segment.open(&self.path)?)?;
                let blocks = self.blocks.range(segment.first..cut).map(|(_, block)| *block).collect();
                let rest = Segment { last: cut - 1, commit, ..segment };
                manifest.segments.push(write(rest, blocks, &mut kept(Some(table), plan))?);
            }
        }
        for run in Vec::from_iter(plan.added.values()).chunk_by(|low, high| low.height() + 1 == high.height())
        {
            let segment = Segment { first: run[0].height(), last: run[run.len() - 1].height(), commit };
            let mut entries =
                run.iter().flat_map(|block| &block.entries).map(|it| Ok(it.in_layout(self.layout)));
            manifest.segments.push(write(
                segment,
                run.iter().map(|block| block.record).collect(),
                &mut entries,
            )?);
        }
        manifest.segments.sort_by_key(|segment| segment.first);
        manifest.commit(&self.path).map(|()| manifest)
    }

    fn rewrite_file(&self, plan: &Plan) -> Result<(), Error> {
        let path = &self.path;
        let open = || Table::open(path, File::open(path).map_err(Error::io(path))?);
        let mut old = kept(has_contents(path).then(open).transpose()?, plan).peekable();
        let mut new = plan.added.values().flat_map(|block| &block.entries).peekable();
        let merged = std::iter::from_fn(|| {
            let limit = new.peek().map_or(u32::MAX, |entry| entry.height);
            let earlier = old.next_if(|entry| !entry.as_ref().is_ok_and(|entry| entry.height > limit));
            earlier.or_else(|| Some(Ok(new.next()?.in_layout(self.layout))))
        });
        disk::replace(path, Access::Anyone, |file| {
            if matches!(self.form, Form::Csv) {
                return write_csv(path, file, merged);
            }
            let mut blocks = self.blocks.clone();
            plan.apply(&mut blocks);
            write_parquet(path, file, (self.network, self.layout), blocks.into_values().collect(), merged)
        })
    }
}

/// The table's rows that stay, and its faults.
fn kept(table: Option<Table>, plan: &Plan) -> impl Iterator<Item = Result<Entry, Error>> {
    let entries = table.into_iter().flatten().map(|row| row.map(|(_, entry)| entry));
    entries.filter(|entry| !entry.as_ref().is_ok_and(|entry| !plan.keeps(entry.height)))
}

/// Whether there may be a file with something in it. Opening it then shows any error.
fn has_contents(path: &Path) -> bool {
    fs::metadata(path)
        .map_or_else(|error| error.kind() != std::io::ErrorKind::NotFound, |about| about.len() > 0)
}

/// Writing other CSV anew would lose its titles and its other columns.
fn has_our_header(path: &Path) -> bool {
    let mut start = [0; CSV_HEADER.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == CSV_HEADER.as_bytes()
}
