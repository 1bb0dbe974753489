//! Writes each payment's line once, however often a scan is killed or the chain reorganised.
//!
//! The state lists the payments whose lines are written. On resuming, those beyond the mark that still holds must be
//! found again: one that is found gets no new line, and one that a whole scan does not find is reported as dropped.
//! Lines reach the disk before the state that vouches for them.

use super::batch::Outcome;
use super::found::Facts;
use super::sink::Sink;
use super::source::{Source, block_marks, blocks_from};
use super::state::{Known, Mark, State};
use super::{Destination, Scan, Summary};
use crate::{Error, Index};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Ledger<'a> {
    json: bool,
    sink: Sink<'a>,
    saved: Option<(PathBuf, State)>,
    /// Each payment's position, or `None` until it is found again. Empty in a scan without a state.
    known: BTreeMap<Facts, Option<u64>>,
    reached: Mark,
    /// The mark after each block, if the index records them.
    block_marks: Option<Vec<Mark>>,
}

impl<'a> Ledger<'a> {
    pub fn open<'i>(
        scan: &Scan<'_>,
        index: &'i Index,
        destination: Destination<'a>,
    ) -> Result<(Self, Source<'i>), Error> {
        let file = if let Destination::File(path) = destination { Some(path) } else { None };
        check_apart(&index.path, file, scan.state.as_deref())?;
        let from_height = scan.from_height.unwrap_or(0);
        let loaded =
            scan.state.as_ref().map(|path| State::load(path, scan, file.is_some())).transpose()?.flatten();
        let mut ledger = Ledger {
            json: scan.json,
            sink: Sink::open(destination, loaded.as_ref().and_then(|state| state.out))?,
            saved: None,
            known: BTreeMap::new(),
            reached: Mark::default(),
            block_marks: None,
        };
        let Some(path) = &scan.state else { return Ok((ledger, Source::new(index, scan))) };

        let state = loaded.unwrap_or_else(|| State::new(scan));
        ledger.block_marks = blocks_from(index, from_height).map(block_marks);
        let marks = ledger.block_marks.as_deref().unwrap_or_default();
        let (source, start) = Source::resume(index, scan, &state.marks, marks);
        let settled = |known: &Known| (known.facts, known.position.filter(|&position| position < start.next));
        (ledger.known, ledger.reached) = (state.payments.iter().map(settled).collect(), start);
        ledger.saved = Some((path.clone(), state));
        ledger.save()?;
        Ok((ledger, source))
    }

    /// Takes the next batch, which the summary has counted.
    pub fn enter(&mut self, outcome: Outcome, summary: &mut Summary) -> Result<(), Error> {
        let mut lines = String::new();
        for found in outcome.found {
            if self.saved.is_some() {
                if self.known.insert(found.facts, Some(found.position)).is_some() {
                    continue;
                }
                // A transaction that has moved to another block leaves the old one first.
                let same = found.facts.first_alike();
                let alike = self.known.range(same..).take_while(|(facts, _)| facts.first_alike() == same);
                lines += &self.forget(waiting(alike), summary);
            }
            lines += &found.line(self.json);
            summary.found += 1;
        }
        if summary.faults == 0 {
            self.reached = outcome.mark;
        }
        self.sink.write(&lines)
    }

    /// Ends a scan that has read the whole index.
    pub fn close(mut self, summary: &mut Summary) -> Result<(), Error> {
        // A payment that was not found again might be in a bad row.
        if summary.faults == 0 {
            let lines = self.forget(waiting(self.known.iter()), summary);
            self.sink.write(&lines)?;
            if self.block_marks.is_some() {
                self.reached.next = u64::MAX;
            }
        }
        self.save()
    }

    /// Gives the lines that say so.
    fn forget(&mut self, dropped: Vec<Facts>, summary: &mut Summary) -> String {
        dropped.iter().for_each(|facts| _ = self.known.remove(facts));
        summary.dropped += dropped.len() as u64;
        dropped.iter().map(|facts| facts.dropped_line(self.json)).collect()
    }

    pub fn save(&mut self) -> Result<(), Error> {
        let Some((path, state)) = &mut self.saved else { return Ok(()) };
        state.out = self.sink.sync()?;
        state.payments = self.known.iter().map(|(&facts, &position)| Known { facts, position }).collect();
        state.marks = match &self.block_marks {
            None => vec![self.reached],
            Some(marks) => {
                // The last block that is done, and then ever further back.
                let done = marks.partition_point(|mark| mark.next <= self.reached.next);
                (0..usize::BITS).map_while(|power| done.checked_sub(1 << power)).map(|i| marks[i]).collect()
            }
        };
        state.save(path)
    }
}

fn waiting<'a>(known: impl Iterator<Item = (&'a Facts, &'a Option<u64>)>) -> Vec<Facts> {
    known.filter(|(_, position)| position.is_none()).map(|(facts, _)| *facts).collect()
}

/// Refuses to write over the index, or both files to one place.
fn check_apart(index: &Path, out: Option<&Path>, state: Option<&Path>) -> Result<(), Error> {
    let real = |path: &Path| {
        let new = || Some(fs::canonicalize(path.with_file_name(".")).ok()?.join(path.file_name()?));
        fs::canonicalize(path).ok().or_else(new).unwrap_or_else(|| path.into())
    };
    if let Some(path) = out.into_iter().chain(state).find(|path| real(path).starts_with(real(index))) {
        return Err(Error::file(path, "a scan does not write to the index or into its folder"));
    }
    match out.zip(state) {
        Some((out, state)) if real(out) == real(state) => {
            Err(Error::file(out, "the lines and the state need a file each"))
        }
        _ => Ok(()),
    }
}
