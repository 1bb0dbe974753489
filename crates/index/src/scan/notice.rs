//! What a scan says besides its payments.

use super::Scan;
use super::batch::Outcome;
use super::source::blocks_from;
use crate::gpu::Backend;
use crate::{Error, Index, Network};
use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

/// News from a scan that is running.
#[derive(Debug)]
#[non_exhaustive]
pub enum Notice {
    /// A row or a file is bad, and may hide a payment.
    Fault(Error),
    /// The last line of this CSV file has no end. Editors save files so, but a cut would look the same.
    NoLineEnd(PathBuf),
    /// How far it has come. Any state has just been saved.
    Progress(Progress),
}

impl Notice {
    /// Its place in its file.
    pub(super) fn number(&self) -> u64 {
        if let Self::Fault(Error::Line(_, number, _) | Error::Row(_, number, _)) = self {
            *number
        } else {
            u64::MAX
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fault(error) => write!(f, "error: {error}"),
            Self::NoLineEnd(path) => {
                write!(
                    f,
                    "warning: {}: the last line has no end; if the file was cut there, payments may be missed",
                    path.display()
                )
            }
            Self::Progress(progress) => progress.fmt(f),
        }
    }
}

/// How far a scan has come. It displays with the rate and the time left.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    rows: u64,
    first_fraction: f64,
    fraction: f64,
    elapsed: Duration,
}

impl Progress {
    pub(super) fn starting_at(fraction: f64) -> Self {
        Progress { rows: 0, first_fraction: fraction, fraction, elapsed: Duration::ZERO }
    }

    pub(super) fn advance(&mut self, rows: u64, fraction: f64, elapsed: Duration) {
        *self = Progress { rows, fraction: fraction.min(1.0), elapsed, ..*self };
    }

    /// The rows that this run has scanned.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// The part of the index that is done, from 0 to 1, earlier runs included.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// An estimate, once there is one.
    pub fn time_left(&self) -> Option<Duration> {
        let factor = (1.0 - self.fraction) / (self.fraction - self.first_fraction);
        Duration::try_from_secs_f64(self.elapsed.as_secs_f64() * factor).ok()
    }
}

fn rate(rows: u64, elapsed: Duration) -> f64 {
    rows as f64 / elapsed.as_secs_f64().max(1e-9)
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:.1}% done, {} rows, {:.0} rows/s",
            100.0 * self.fraction,
            self.rows,
            rate(self.rows, self.elapsed)
        )?;
        match self.time_left().map(|left| left.as_secs()) {
            Some(left) => write!(f, ", {}:{:02}:{:02} left", left / 3600, left / 60 % 60, left % 60),
            None => Ok(()),
        }
    }
}

/// What a whole scan covered. It displays as a few lines, which name each gap.
#[derive(Clone, Debug)]
pub struct Summary {
    rows: u64,
    pub(super) found: u64,
    pub(super) dropped: u64,
    pub(super) faults: u64,
    first_fault: Option<String>,
    elapsed: Duration,
    /// The back end, and its name with those of its devices.
    engine: (Backend, String),
    is_resumed: bool,
    from_height: Option<u32>,
    covered: Option<(Network, Vec<RangeInclusive<u32>>)>,
    row_heights: Option<(u32, u32)>,
}

impl Summary {
    pub(super) fn new(scan: &Scan<'_>, index: &Index, is_resumed: bool) -> Self {
        let from_height = scan.from_height;
        let runs = blocks_from(index, from_height.unwrap_or(0)).map(|blocks| {
            let runs = blocks.chunk_by(|low, high| low.height + 1 == high.height);
            runs.map(|run| run[0].height..=run[run.len() - 1].height).collect()
        });
        let (covered, elapsed) = (index.network().zip(runs), Duration::ZERO);
        Summary {
            rows: 0,
            found: 0,
            dropped: 0,
            faults: 0,
            first_fault: None,
            elapsed,
            engine: (scan.engine.backend(), scan.engine.to_string()),
            is_resumed,
            from_height,
            covered,
            row_heights: None,
        }
    }

    pub(super) fn count(&mut self, outcome: &Outcome) {
        self.rows += outcome.rows;
        for notice in &outcome.notices {
            if let Notice::Fault(error) = notice {
                self.faults += 1;
                self.first_fault.get_or_insert_with(|| error.to_string());
            }
        }
        let both = self.row_heights.into_iter().chain(outcome.heights);
        self.row_heights = both.reduce(|old, new| (old.0.min(new.0), old.1.max(new.1)));
    }

    pub(super) fn finish(self, elapsed: Duration) -> Result<Self, Error> {
        match self.first_fault {
            None => Ok(Summary { elapsed, ..self }),
            Some(first) => Err(Error::Incomplete(self.faults, first)),
        }
    }

    /// The back end that ran.
    pub fn backend(&self) -> Backend {
        self.engine.0
    }

    /// The rows that this run scanned.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// The payments, or candidates, whose lines this run wrote.
    pub fn found(&self) -> u64 {
        self.found
    }

    /// The payments that this run reported as dropped.
    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    /// The runs of heights that are now scanned, earlier runs included, if the index records its blocks.
    pub fn covered(&self) -> Option<&[RangeInclusive<u32>]> {
        Some(&self.covered.as_ref()?.1)
    }

    /// The heights that the index lacks between those, and between the first height asked for and those.
    pub fn gaps(&self) -> Vec<RangeInclusive<u32>> {
        let (mut gaps, mut next) = (Vec::new(), self.from_height);
        for run in self.covered().unwrap_or_default() {
            gaps.extend(next.filter(|next| next < run.start()).map(|next| next..=run.start() - 1));
            next = run.end().checked_add(1);
        }
        gaps
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, seconds) =
            (if self.is_resumed { "resumed, and scanned" } else { "scanned" }, self.elapsed.as_secs_f64());
        let rate = rate(self.rows, self.elapsed);
        writeln!(f, "{verb} {} rows in {seconds:.1} s ({rate:.0} rows/s); found {}", self.rows, self.found)?;
        writeln!(f, "back end: {}", self.engine.1)?;
        if self.dropped > 0 {
            writeln!(f, "warning: earlier payments dropped by a reorganisation: {}", self.dropped)?;
        }
        let span = |run: &RangeInclusive<u32>| format!("{} to {}", run.start(), run.end());
        match (&self.covered, self.row_heights) {
            (Some((_, runs)), _) if runs.is_empty() => f.write_str("warning: covered no heights")?,
            (Some((network, runs)), _) => {
                write!(
                    f,
                    "covered heights {} on {network}",
                    Vec::from_iter(runs.iter().map(span)).join(", ")
                )?;
            }
            (None, Some((low, high))) => {
                write!(
                    f,
                    "covered rows at heights {low} to {high}; this index does not record which blocks it has"
                )?;
            }
            (None, None) => f.write_str("covered no rows")?,
        }
        self.gaps()
            .iter()
            .try_for_each(|gap| write!(f, "\nwarning: gap at heights {}, not scanned", span(gap)))
    }
}
