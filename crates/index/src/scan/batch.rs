//! The work of one thread on one batch of rows.

use super::Notice;
use super::found::Found;
use super::state::Mark;
use crate::entry::Entry;
use crate::table::Origin;
use fastk1_bip352::{PublicKey, Row, Scanner};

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
    pub fn scan(self, scanner: &Scanner) -> Outcome {
        let Batch { origin, rows, mut outcome } = self;
        let Some(origin) = origin else { return outcome };
        let tweaks = PublicKey::from_bytes_batch(&Vec::from_iter(rows.iter().map(|row| &row.entry.tweak)));
        let mut good = Vec::with_capacity(rows.len());
        for (row, tweak) in rows.iter().zip(tweaks) {
            match tweak {
                Ok(tweak) => good.push((row, tweak)),
                Err(error) => {
                    outcome
                        .notices
                        .push(Notice::Fault(origin.fault(row.number, format!("tweak_key: {error}"))));
                }
            }
        }
        outcome.notices.sort_by_key(Notice::number);
        let heights = || rows.iter().map(|row| row.entry.height);
        (outcome.rows, outcome.heights) = (good.len() as u64, heights().min().zip(heights().max()));

        // A file's rows all have keys, or all have prefixes.
        if rows.iter().all(|row| row.entry.outputs.prefixes().is_empty()) {
            let full = good.iter().map(|&(row, tweak)| Row { tweak, outputs: row.entry.outputs.keys() });
            for payment in scanner.scan(&Vec::from_iter(full)) {
                outcome.found.push(Found::new(good[payment.row()].0, payment, false));
            }
        } else {
            let light = good.iter().map(|&(row, tweak)| Row { tweak, outputs: row.entry.outputs.prefixes() });
            for candidate in scanner.scan_prefixes(&Vec::from_iter(light)) {
                // Its line says that it is only a candidate, and what its key must be.
                let expected = candidate.confirm(&candidate.expected_key());
                outcome
                    .found
                    .extend(expected.map(|payment| Found::new(good[candidate.row()].0, payment, true)));
            }
        }
        outcome
    }
}
