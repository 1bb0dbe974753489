//! What can go wrong, and where.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why an index cannot be built, read or scanned. A cause is for people, and may be worded anew in any release.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The system refused to read or write this file or folder.
    Io(PathBuf, io::Error),
    /// This file or folder is damaged, or is not what it should be.
    File(PathBuf, String),
    /// This line of a CSV file, counted from 1, is bad.
    Line(PathBuf, u64, String),
    /// This row of a Parquet file, counted from 1, is bad.
    Row(PathBuf, u64, String),
    /// A block is damaged, or its spent outputs are missing or do not match it.
    Block(String),
    /// The block at this height does not build on the block below it.
    Unlinked(u32),
    /// Another process is writing this file or folder.
    Locked(PathBuf),
    /// The node gave no whole answer, even when asked again.
    Unreachable(String),
    /// The node is still syncing, or its chain has just lost blocks.
    Unsettled(String),
    /// The node's address is bad, or its answer is a refusal or is wrong.
    Node(String),
    /// A scan's lines could not be written to their stream.
    Output(io::Error),
    /// The system would not start a thread.
    Thread(io::Error),
    /// A scan's GPU failed, and the scan stopped there. Its state covers only the rows before.
    Engine(crate::gpu::Error),
    /// A scan reported this many bad rows or files, any of which may hide a payment, and this was the first.
    Incomplete(u64, String),
    /// A scan read every row, but the index lacks blocks, or payments that an earlier run found.
    Gaps(Box<crate::Summary>),
}

impl Error {
    /// Whether a later [`Node::update`](crate::Node::update) may succeed, so that a follower should go on.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Unreachable(_) | Self::Unsettled(_) | Self::Unlinked(_))
    }

    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::Io(path.into(), error)
    }

    pub(crate) fn file(path: &Path, cause: impl fmt::Display) -> Self {
        Self::File(path.into(), cause.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(path, error) => write!(f, "{}: {error}", path.display()),
            Self::File(path, cause) => write!(f, "{}: {cause}", path.display()),
            Self::Line(path, line, cause) => write!(f, "{}, line {line}: {cause}", path.display()),
            Self::Row(path, row, cause) => write!(f, "{}, row {row}: {cause}", path.display()),
            Self::Block(cause) | Self::Node(cause) | Self::Unsettled(cause) => f.write_str(cause),
            Self::Unlinked(height) => write!(
                f,
                "block {height} does not build on the block below it; after a reorganisation, give every \
                 block from the fork up"
            ),
            Self::Locked(path) => write!(f, "{} is locked by another writer", path.display()),
            Self::Unreachable(cause) => write!(f, "the node does not answer: {cause}"),
            Self::Output(error) => write!(f, "cannot write the payments: {error}"),
            Self::Thread(error) => write!(f, "cannot start a thread: {error}"),
            Self::Engine(error) => write!(f, "the scan stopped: {error}"),
            Self::Incomplete(count, first) => {
                write!(f, "a payment may be missed; bad rows or files: {count}, the first being {first}")
            }
            Self::Gaps(summary) => {
                write!(f, "a payment may be missed: {}", summary.shortfalls().next().unwrap_or_default())
            }
        }
    }
}

impl core::error::Error for Error {}
