//! The work of one thread on one batch of rows.

use super::Notice;
use super::found::Found;
use super::state::Mark;
use crate::Error;
use crate::entry::{Entry, Outputs};
use crate::gpu::{self, Backend, CompressedRow, Engine, Scanned};
use crate::table::Origin;
use fastk1_bip352::{Candidate, Payment, PublicKey, Row, Scanner};
use std::fmt::Display;

/// What bounds a scan's memory. Each thread holds one batch, which ends at this many rows or this many outputs.
#[derive(Clone, Copy)]
pub struct Limits {
    pub threads: usize,
    pub rows: usize,
    pub outputs: usize,
    /// The finished batches that may wait while a state is written to a slow disk. They hold only their findings.
    pub backlog: usize,
}

impl Limits {
    pub fn of(backend: Backend) -> Self {
        if backend == Backend::Cpu {
            // The library scans this many rows at once, in about 2 MB. More threads would only wait to read.
            Limits { threads: 64, rows: 1 << 10, outputs: 1 << 13, backlog: 128 }
        } else {
            // About 17 MB each. Reading is slower than a GPU, so there are as many threads as may read at once.
            Limits { threads: 8, rows: 1 << 15, outputs: 1 << 17, backlog: 32 }
        }
    }
}

/// A row of the index.
pub struct Placed {
    /// Its line or row in its file.
    pub number: u64,
    /// What a [`Mark`] counts.
    pub position: u64,
    pub entry: Entry,
}

/// Rows of one file.
#[derive(Default)]
pub struct Batch {
    pub origin: Option<Origin>,
    pub rows: Vec<Placed>,
    pub outcome: Outcome,
}

#[derive(Default)]
pub struct Outcome {
    pub found: Vec<Found>,
    pub notices: Vec<Notice>,
    pub rows: u64,
    /// The lowest and the highest of the rows' heights.
    pub heights: Option<(u32, u32)>,
    /// How far the scan has come with this batch.
    pub mark: Mark,
    pub fraction: f64,
}

impl Batch {
    pub fn scan(self, scanner: &Scanner, engine: &Engine) -> Result<Outcome, Error> {
        let Batch { origin, rows, mut outcome } = self;
        let Some(origin) = origin else { return Ok(outcome) };
        let heights = || rows.iter().map(|row| row.entry.height);
        (outcome.rows, outcome.heights) = (rows.len() as u64, heights().min().zip(heights().max()));
        let refuse = |row: &Placed, cause: &dyn Display| {
            outcome.notices.push(Notice::Fault(origin.fault(row.number, format!("tweak_key: {cause}"))));
            outcome.rows -= 1;
        };

        // A file's rows all have keys, or all have prefixes.
        if rows.iter().all(|row| row.entry.outputs.prefixes().is_empty()) {
            let (given, payments) = FULL.run(engine, scanner, &rows, refuse).map_err(Error::Engine)?;
            for payment in payments {
                outcome.found.push(Found::new(given[payment.row()], payment, false));
            }
        } else {
            let (given, candidates) = LIGHT.run(engine, scanner, &rows, refuse).map_err(Error::Engine)?;
            for candidate in candidates {
                // Its line says that it is only a candidate, and what its key must be.
                let expected = candidate.confirm(&candidate.expected_key());
                outcome
                    .found
                    .extend(expected.map(|payment| Found::new(given[candidate.row()], payment, true)));
            }
        }
        outcome.notices.sort_by_key(Notice::number);
        Ok(outcome)
    }
}

type Answer<T> = Result<T, gpu::Error>;

/// An engine's scans of rows that have `N` bytes of each output.
struct Search<const N: usize, T> {
    outputs: fn(&Outputs) -> &[[u8; N]],
    compressed: fn(&Engine, &Scanner, &[CompressedRow<'_, N>]) -> Answer<Scanned<T>>,
    parsed: fn(&Engine, &Scanner, &[Row<'_, N>]) -> Answer<Vec<T>>,
}

const FULL: Search<32, Payment> =
    Search { outputs: Outputs::keys, compressed: Engine::scan_compressed, parsed: Engine::scan };
const LIGHT: Search<8, Candidate> = Search {
    outputs: Outputs::prefixes,
    compressed: Engine::scan_prefixes_compressed,
    parsed: Engine::scan_prefixes,
};

impl<const N: usize, T> Search<N, T> {
    /// The rows that the engine was given, and what it found in them. `refuse` gets each row whose tweak is bad.
    fn run<'a>(
        &self,
        engine: &Engine,
        scanner: &Scanner,
        rows: &'a [Placed],
        mut refuse: impl FnMut(&Placed, &dyn Display),
    ) -> Answer<(Vec<&'a Placed>, Vec<T>)> {
        let outputs = |row: &'a Placed| (self.outputs)(&row.entry.outputs);
        // The engine takes the square roots, which would hold a GPU to the CPU's pace.
        let compressed = |row: &'a Placed| {
            Some(CompressedRow { tweak: row.entry.tweak.as_ref().try_into().ok()?, outputs: outputs(row) })
        };
        if let Some(compressed) = rows.iter().map(compressed).collect::<Option<Vec<_>>>() {
            let scanned = (self.compressed)(engine, scanner, &compressed)?;
            scanned.bad_tweaks.iter().for_each(|(row, error)| refuse(&rows[*row], error));
            return Ok((rows.iter().collect(), scanned.found));
        }
        let (mut given, mut parsed) = (Vec::with_capacity(rows.len()), Vec::with_capacity(rows.len()));
        let tweaks = PublicKey::from_bytes_batch(&Vec::from_iter(rows.iter().map(|row| &row.entry.tweak)));
        for (row, tweak) in rows.iter().zip(tweaks) {
            match tweak {
                Ok(tweak) => {
                    given.push(row);
                    parsed.push(Row { tweak, outputs: outputs(row) });
                }
                Err(error) => refuse(row, &error),
            }
        }
        Ok((given, (self.parsed)(engine, scanner, &parsed)?))
    }
}
