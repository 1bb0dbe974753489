//! Writes each payment's line once, however often a scan is killed or the chain reorganised.
//!
//! The state lists the payments whose lines are written. On resuming, those beyond the mark that still holds must be
//! found again, and then get no new line. One that is not found is dropped only if the index shows that its block was
//! replaced. Otherwise it keeps waiting, as the index may be behind, have a gap, or record no blocks.
//! Lines reach the disk before the state that vouches for them.

use super::batch::Outcome;
use super::found::{Facts, Found};
use super::sink::Sink;
use super::source::{Source, block_marks, blocks_from};
use super::state::{Known, Mark, State};
use super::{Destination, Scan, Summary};
use crate::hex::Id;
use crate::network::Named;
use crate::store::Chain;
use crate::{Error, Index, disk};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

pub struct Ledger<'a, 'i> {
    json: bool,
    sink: Sink<'a>,
    chain: Option<&'i Chain>,
    saved: Option<(PathBuf, State)>,
    /// Empty in a scan without a state.
    known: BTreeMap<Facts, Seen>,
    reached: Mark,
    /// The mark after each block, if positions are heights.
    block_marks: Option<Vec<Mark>>,
}

/// Where a payment was found, as in [`Known`].
#[derive(Clone, Copy)]
struct Seen {
    position: Option<u64>,
    block: Option<Id>,
}

impl<'a, 'i> Ledger<'a, 'i> {
    pub fn open(
        scan: &Scan<'_>,
        index: &'i Index,
        destination: Destination<'a>,
    ) -> Result<(Self, Source<'i>), Error> {
        let file = if let Destination::File(path) = destination { Some(path) } else { None };
        check_apart(&index.path, file, scan.state.as_deref())?;
        let saved = scan.state.as_ref().map(|path| load(path, scan, index, file)).transpose()?;
        let mut ledger = Ledger {
            json: scan.json,
            sink: Sink::open(scan, destination, saved.as_ref().and_then(|(_, state)| state.out))?,
            chain: index.chain.as_ref(),
            saved: None,
            known: BTreeMap::new(),
            reached: Mark::default(),
            block_marks: None,
        };
        let Some((path, state)) = saved else { return Ok((ledger, Source::new(index, scan))) };

        ledger.block_marks = blocks_from(index, scan.from_height.unwrap_or(0)).map(block_marks);
        let marks = ledger.block_marks.as_deref().unwrap_or_default();
        let (mut source, mut start) = Source::resume(index, scan, &state.marks, marks);
        // No checksum vouches for the positions of version 1, but a mark that holds shows its chain to be this one.
        let is_same_chain = state.payments.is_empty() || (!state.is_checked() && source.is_resumed);
        if !state.is_checked() && source.is_resumed {
            let mut positions = state.payments.iter().filter_map(|it| Some((it.position?, it.facts.height)));
            if ledger.block_marks.is_none() {
                if positions.any(|(position, _)| position >= start.next) {
                    (source, start) = (Source::new(index, scan), Mark::default());
                }
            } else if positions.any(|(position, height)| position != u64::from(height)) {
                return Err(State::damaged(&path, "a payment's position is not its height"));
            }
        }
        for known in &state.payments {
            let position = known.position.filter(|&position| position < start.next);
            let block = known.block.or_else(|| position.and(ledger.hash_at(known.facts.height)));
            ledger.known.insert(known.facts, Seen { position, block });
        }
        (ledger.reached, ledger.saved) = (start, Some((path, state)));
        if is_same_chain {
            ledger.adopt_network();
        }
        ledger.save()?;
        Ok((ledger, source))
    }

    fn hash_at(&self, height: u32) -> Option<Id> {
        self.chain?.hash_at(height)
    }

    fn adopt_network(&mut self) {
        if let (Some((_, state)), Some(chain)) = (&mut self.saved, self.chain) {
            state.network = Some(Named(chain.network));
        }
    }

    /// Takes the next batch, which the summary has counted.
    pub fn enter(&mut self, outcome: Outcome, summary: &mut Summary) -> Result<(), Error> {
        let mut lines = String::new();
        for found in outcome.found {
            if self.saved.is_some() {
                let Some(moved) = self.note(&found) else { continue };
                lines += &self.forget(moved, summary);
            }
            lines += &found.line(self.json);
            summary.found += 1;
        }
        if summary.faults == 0 {
            self.reached = outcome.mark;
        }
        self.sink.write(&lines)
    }

    /// Gives `None` for a payment that has its line. For a new one, it gives the same output at other heights: a
    /// transaction is in only one block, so it has left those.
    fn note(&mut self, found: &Found) -> Option<Vec<Facts>> {
        let (same, height) = (found.facts.first_alike(), found.facts.height);
        let alike = self.known.range(same..).take_while(|(facts, _)| facts.first_alike() == same);
        let (position, block) = (Some(found.position), self.hash_at(height));
        // Another form of the index may say more or less of the same payment.
        if let Some((&facts, &seen)) = alike.clone().find(|(facts, _)| facts.height == height) {
            self.known.insert(facts, Seen { position, block: block.or(seen.block) });
            if seen.block.is_none() {
                self.adopt_network();
            }
            return None;
        }
        let moved = alike.filter(|(_, seen)| seen.position.is_none()).map(|(facts, _)| *facts).collect();
        self.known.insert(found.facts, Seen { position, block });
        Some(moved)
    }

    /// Ends a scan that has read the whole index.
    pub fn close(mut self, summary: &mut Summary) -> Result<(), Error> {
        // A payment that was not found again might be in a bad row.
        if let Some((_, state)) = self.saved.as_mut().filter(|_| summary.faults == 0) {
            let chain = self.chain.filter(|_| state.network.is_some());
            if let Some(chain) = chain {
                let orphaned = BTreeSet::from_iter(chain.orphans.iter().map(|orphan| orphan.height));
                let earlier = state.top.and_then(|top| (0..=top).rfind(|height| !orphaned.contains(height)));
                state.top = earlier.max(chain.blocks.last().map(|block| block.height));
                summary.top = state.top;
            }
            let is_replaced = |facts: &Facts, seen: &Seen| {
                chain.is_some_and(|it| it.has_replaced(facts.height, seen.block))
            };
            let (replaced, unseen): (Vec<_>, Vec<_>) = (self.known.iter())
                .filter(|(_, seen)| seen.position.is_none())
                .partition(|(facts, seen)| is_replaced(facts, seen));
            summary.unseen = unseen.len() as u64;
            let lines = self.forget(replaced.into_iter().map(|(facts, _)| *facts).collect(), summary);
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
        let known = |(&facts, &Seen { position, block })| Known { facts, position, block };
        state.payments = self.known.iter().map(known).collect();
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

/// The saved state, which must fit the scan, the index and the lines' file; or a new one.
fn load(path: &Path, scan: &Scan<'_>, index: &Index, out: Option<&Path>) -> Result<(PathBuf, State), Error> {
    let Some(out) = out.filter(|out| !disk::is_special(out)) else {
        let cause =
            "a state needs a regular file for the lines, as a reader that dies would lose them for good";
        return Err(Error::file(path, cause));
    };
    let state = State::load(path, scan, out)?.unwrap_or_else(|| State::new(scan));
    match state.network.zip(index.network()) {
        Some((Named(old), new)) if old != new => {
            Err(Error::file(path, format!("the state is of a scan on {old}, and the index is for {new}")))
        }
        _ => Ok((path.into(), state)),
    }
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
