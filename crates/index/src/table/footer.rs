//! The record of blocks in a Parquet file's metadata, and the check of the rows against it.

use crate::entry::Entry;
use crate::hex::Id;
use crate::network::Named;
use serde::{Deserialize, Serialize};

/// The key of the footer in the file's metadata.
pub const KEY: &str = "fastk1.index";

#[derive(Serialize, Deserialize)]
pub struct Footer {
    pub version: u32,
    pub network: Named,
    /// By rising height, which is the order of the rows.
    pub blocks: Vec<Record>,
}

/// One block, which may have no rows.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Record {
    pub height: u32,
    pub hash: Id,
    pub previous: Id,
    pub rows: u32,
    /// Of its rows. A flipped bit in an output would otherwise hide a payment.
    pub crc32: u32,
}

impl Record {
    /// Takes the block's next row, as the file keeps it.
    pub fn count(&mut self, entry: &Entry) {
        let mut crc = crc32fast::Hasher::new_with_initial(self.crc32);
        entry.feed(|bytes| crc.update(bytes));
        (self.rows, self.crc32) = (self.rows + 1, crc.finalize());
    }
}

impl Footer {
    /// Whether the heights rise, and the blocks hold the file's rows.
    pub fn fits(&self, rows: u64) -> bool {
        self.blocks.is_sorted_by(|low, high| low.height < high.height) && rows == count_rows(&self.blocks)
    }
}

pub fn count_rows(blocks: &[Record]) -> u64 {
    blocks.iter().map(|block| u64::from(block.rows)).sum()
}

/// A place in a footer's blocks.
#[derive(Default)]
pub struct Checker {
    block: usize,
    rows: u32,
    crc: crc32fast::Hasher,
    /// What `crc` has yet to take. It is many times quicker on long pieces.
    waiting: Vec<u8>,
    /// Whether a row of this block was found bad, so that its checksum can tell no more.
    is_reported: bool,
}

impl Checker {
    pub fn at(block: usize) -> Self {
        Checker { block, ..Self::default() }
    }

    /// Takes the file's next row. A wrong checksum shows at the last row of its block.
    pub fn check(&mut self, footer: &Footer, row: Result<Entry, String>) -> Result<Entry, String> {
        // The footer fits the file, so a block with room is left.
        while self.rows == footer.blocks[self.block].rows {
            *self = Self::at(self.block + 1);
        }
        let Record { height, rows, crc32, .. } = footer.blocks[self.block];
        self.rows += 1;
        let checked = row.and_then(|entry| {
            entry.feed(|bytes| self.waiting.extend_from_slice(bytes));
            if self.rows == rows || self.waiting.len() >= 4096 {
                self.crc.update(&self.waiting);
                self.waiting.clear();
            }
            if entry.height != height {
                Err(format!("its height is {}, but the file lists it in block {height}", entry.height))
            } else if self.rows == rows && !self.is_reported && self.crc.clone().finalize() != crc32 {
                Err(format!("the {rows} rows of block {height}, which end here, fail their checksum"))
            } else {
                Ok(entry)
            }
        });
        self.is_reported |= checked.is_err();
        checked
    }
}
