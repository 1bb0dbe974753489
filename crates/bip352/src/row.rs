//! What a scan reads of a transaction, and the work on it that all wallets share.

use crate::labels::{prefix, with_prefix};
use alloc::{vec, vec::Vec};
use core::ops::Range;
use fastk1_group::AffinePoint;
use fastk1_keys::{PublicKey, XOnlyPublicKey};

/// One eligible transaction, with the first `N` bytes of each output key: all 32, or 8 for a light scan.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a, const N: usize = 32> {
    /// The transaction's [tweak](crate::EligibleInputs::tweak).
    pub tweak: PublicKey,
    /// **Every** Taproot output, spent or dust: the search stops at the first of a wallet's outputs that is absent.
    pub outputs: &'a [[u8; N]],
}

const NOT_LIFTED: Range<usize> = usize::MAX..usize::MAX;

/// Rows that are scanned together.
pub struct Chunk<'a, const N: usize> {
    pub rows: &'a [Row<'a, N>],
    pub tweaks: Vec<AffinePoint>,
    /// For each row in turn, its outputs' prefixes and indices, sorted.
    sorted: Vec<(u64, usize)>,
    /// Where each row begins in `sorted`.
    starts: Vec<usize>,
    /// The outputs as points, of the rows for which a search has asked, and where each of those rows lies.
    points: Vec<AffinePoint>,
    spans: Vec<Range<usize>>,
}

impl<'a, const N: usize> Chunk<'a, N> {
    pub fn new(rows: &'a [Row<'a, N>]) -> Self {
        let (mut sorted, mut starts) = (Vec::new(), Vec::with_capacity(rows.len()));
        for row in rows {
            let start = sorted.len();
            sorted.extend(row.outputs.iter().map(|output| prefix(output)).zip(0..));
            sorted[start..].sort_unstable();
            starts.push(start);
        }
        let tweaks = rows.iter().map(|row| *row.tweak.as_point()).collect();
        Chunk { rows, tweaks, sorted, starts, points: Vec::new(), spans: vec![NOT_LIFTED; rows.len()] }
    }

    /// The indices of a row's outputs that agree with this key.
    pub fn matches(&self, row: usize, key: &[u8; 32]) -> impl Iterator<Item = usize> {
        let outputs = self.rows[row].outputs;
        let sorted = &self.sorted[self.starts[row]..][..outputs.len()];
        let near = with_prefix(sorted, prefix(key), |entry| entry.0).map(|entry| entry.1);
        near.filter(move |&index| outputs[index] == key[..N])
    }

    /// Finds the points of these rows' outputs. Anyone can pay to an x that has no point, and so no owner.
    pub fn lift(&mut self, rows: impl Iterator<Item = usize>) {
        let rows = Vec::from_iter(rows.filter(|&row| self.spans[row] == NOT_LIFTED));
        let whole = |output: &[u8; N]| output[..].try_into().expect("only whole keys are lifted");
        let keys = Vec::from_iter(rows.iter().flat_map(|&row| self.rows[row].outputs).map(whole));
        let mut keys = XOnlyPublicKey::from_bytes_batch(&keys).into_iter();
        for row in rows {
            let keys = keys.by_ref().take(self.rows[row].outputs.len());
            let start = self.points.len();
            self.points.extend(keys.flatten().map(|key| *key.as_point()));
            self.spans[row] = start..self.points.len();
        }
    }

    /// The points among the outputs of a row that was [lifted](Self::lift).
    pub fn points(&self, row: usize) -> &[AffinePoint] {
        &self.points[self.spans[row].clone()]
    }
}
