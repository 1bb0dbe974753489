//! An index as a sequence of batches, and the marks from which a scan can resume.
//!
//! Where the rows are known to be those of the index's blocks, a row's position is its height, and a mark's digest
//! covers the heights, hashes and checksums of the blocks below it. So a reorganisation, a gap that is filled, or a
//! block that is indexed again with other rows changes the digest. In any other index a position counts rows, the
//! digest covers their contents, and resuming reads the rows again to check it.

use super::batch::{Batch, Limits, Placed};
use super::state::Mark;
use super::{Notice, Scan};
use crate::Index;
use crate::hex::Hex;
use crate::store::Part;
use crate::table::{Item, Record, SplitCheck, Table, count_rows};
use fastk1_hash::Sha256;

/// The blocks that a scan covers, if its positions are heights.
pub fn blocks_from(index: &Index, height: u32) -> Option<&[Record]> {
    Some(index.ordered_chain()?.blocks_from(height))
}

/// The mark after each block.
pub fn block_marks(blocks: &[Record]) -> Vec<Mark> {
    let mut hasher = Sha256::new();
    let mark = |block: &Record| {
        hasher.update(&block.height.to_le_bytes());
        hasher.update(&block.hash.0);
        hasher.update(&block.crc32.to_le_bytes());
        Mark { next: u64::from(block.height) + 1, digest: Hex(hasher.clone().finalize()) }
    };
    blocks.iter().map(mark).collect()
}

pub struct Source<'a> {
    index: &'a Index,
    from_height: u32,
    limits: Limits,
    /// The parts that are still to be opened.
    parts: &'a [Part],
    table: Option<Table>,
    /// Every row below this position has been given.
    next: u64,
    /// Of those rows, where the index has no blocks and the scan has a state.
    hasher: Option<Sha256>,
    /// Only where positions count rows. A writer has checked the others.
    split_check: Option<SplitCheck>,
    /// The rows given and the rows to give, where the index has blocks.
    rows: (u64, u64),
    pub is_resumed: bool,
}

impl<'a> Source<'a> {
    pub fn new(index: &'a Index, scan: &Scan<'_>) -> Self {
        let (from_height, limits) = (scan.from_height.unwrap_or(0), scan.limits());
        let counts_rows = index.ordered_chain().is_none();
        let hasher = (scan.state.is_some() && counts_rows).then(Sha256::new);
        let rows = (0, blocks_from(index, from_height).map_or(0, count_rows));
        Source {
            index,
            from_height,
            limits,
            parts: &index.parts,
            table: None,
            next: 0,
            hasher,
            split_check: counts_rows.then(SplitCheck::default),
            rows,
            is_resumed: false,
        }
    }

    /// Starts at the furthest of the saved marks that still holds, which it also returns. `marks` are the index's own.
    pub fn resume(index: &'a Index, scan: &Scan<'_>, saved: &[Mark], marks: &[Mark]) -> (Self, Mark) {
        let mut source = Self::new(index, scan);
        let mut start = None;
        if let Some(blocks) = blocks_from(index, source.from_height) {
            let holding = saved.iter().filter_map(|mark| marks.binary_search(mark).ok()).max();
            if let Some(last) = holding {
                (source.next, source.rows.0) = (marks[last].next, count_rows(&blocks[..=last]));
                start = Some(marks[last]);
            }
        } else if let Some(mark) = saved.first() {
            while source.next < mark.next && source.next_part_if_needed().is_ok_and(|is_open| is_open) {
                match source.next_row() {
                    Some(Ok(_)) => {}
                    Some(Err(_)) => break,
                    None => source.table = None,
                }
            }
            start = Some(*mark).filter(|mark| source.mark() == *mark && mark.next > 0);
        }
        match start {
            Some(mark) => (Source { is_resumed: true, ..source }, mark),
            None => (Self::new(index, scan), Mark::default()),
        }
    }

    /// The same batches from sources that can be read at once: one for each segment that is left, whose marks need
    /// nothing of the rows before. Call it before reading.
    pub fn split(self) -> Vec<Self> {
        let Some(mut blocks) = blocks_from(self.index, self.from_height) else { return vec![self] };
        let (mut sources, mut rows_below) = (Vec::new(), 0);
        for part in self.parts {
            let Part::Segment(segment) = part else { return vec![self] };
            let next = self.next.max(segment.first.max(self.from_height).into());
            if next <= segment.last.into() {
                let below;
                (below, blocks) =
                    blocks.split_at(blocks.partition_point(|block| u64::from(block.height) < next));
                rows_below += count_rows(below);
                let (parts, rows) = (std::slice::from_ref(part), (rows_below, self.rows.1));
                sources.push(Source {
                    parts,
                    next,
                    rows,
                    table: None,
                    hasher: None,
                    split_check: None,
                    ..self
                });
            }
        }
        sources
    }

    /// The part of the scan that is done.
    pub fn fraction(&self) -> f64 {
        if self.has_blocks() {
            return self.rows.0 as f64 / self.rows.1.max(1) as f64;
        }
        let unread = self.table.as_ref().map_or(0.0, |table| 1.0 - table.fraction());
        1.0 - (self.parts.len() as f64 + unread) / self.index.parts.len() as f64
    }

    fn has_blocks(&self) -> bool {
        self.index.ordered_chain().is_some()
    }

    /// Where the index has blocks, only the position means anything.
    fn mark(&self) -> Mark {
        Mark { next: self.next, digest: Hex(self.hasher.clone().map_or([0; 32], Sha256::finalize)) }
    }

    /// Whether a table is open afterwards.
    fn next_part_if_needed(&mut self) -> Result<bool, crate::Error> {
        let start = if self.has_blocks() { self.next.max(self.from_height.into()) } else { 0 };
        while self.table.is_none() {
            let Some(part) = self.parts.split_off_first() else { return Ok(false) };
            self.table.insert(self.index.table(part)?).skip_to(start);
        }
        Ok(true)
    }

    fn next_row(&mut self) -> Option<Item> {
        let table = self.table.as_mut()?;
        let row = table.next()?.and_then(|(number, entry)| {
            let checked = self.split_check.as_mut().map_or(Ok(()), |split| split.check(&entry));
            checked.map(|()| (number, entry)).map_err(|cause| table.origin.fault(number, cause))
        });
        if let Ok((_, entry)) = &row {
            // A block may go on in the next batch, so the position stays at its height.
            self.next = if self.has_blocks() { entry.height.into() } else { self.next + 1 };
            self.rows.0 += 1;
            if let Some(hasher) = &mut self.hasher {
                hasher.update(&(entry.outputs.count() as u32).to_le_bytes());
                entry.feed(|bytes| hasher.update(bytes));
            }
        }
        Some(row)
    }

    fn fill(&mut self, batch: &mut Batch) {
        let (mut outputs, notices) = (0, &mut batch.outcome.notices);
        batch.rows.reserve(self.limits.rows);
        while batch.rows.len() + notices.len() < self.limits.rows && outputs < self.limits.outputs {
            match self.next_row() {
                Some(Ok((_, entry))) if entry.height < self.from_height => {}
                Some(Ok((number, entry))) => {
                    outputs += entry.outputs.count();
                    let position = self.next - u64::from(!self.has_blocks());
                    batch.rows.push(Placed { number, position, entry });
                }
                Some(Err(error)) => notices.push(Notice::Fault(error)),
                None => {
                    let table = self.table.take().filter(Table::ends_abruptly);
                    return notices.extend(table.map(|table| Notice::NoLineEnd(table.origin.path().into())));
                }
            }
        }
    }
}

impl Iterator for Source<'_> {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        let mut batch = Batch::default();
        match self.next_part_if_needed() {
            Ok(false) => return None,
            Ok(true) => {
                batch.origin = self.table.as_ref().map(|table| table.origin.clone());
                self.fill(&mut batch);
            }
            Err(error) => batch.outcome.notices.push(Notice::Fault(error)),
        }
        (batch.outcome.mark, batch.outcome.fraction) = (self.mark(), self.fraction());
        Some(batch)
    }
}
