//! The search of a chunk of rows for one wallet's outputs.
//!
//! Round k computes P = spend key + t_k·G for every row that had a match in round k − 1, and compares P, and P + L
//! for each label L, with the row's outputs. With few labels it adds each to P. With many it computes output ± P
//! and looks the result up among the labels, which costs a square root and two additions for each output however
//! many labels there are. A prefix has no point, so a light scan always adds.
//!
//! Exception to constant time: the x of P and of those sums is public, and steers the look-ups. Each is the public
//! key of a would-be output, which gives away nothing of the scan key, a shared secret or a tweak.

use crate::hashes::{label_tweak, output_tweak};
use crate::row::Chunk;
use crate::secret_points::SecretPoints;
use crate::sums::{for_each_sum, publish_x, sum_x};
use crate::{K_MAX, Payment, Scanner};
use alloc::vec::Vec;
use fastk1_group::{AffinePoint, Scalar};
use zeroize::Zeroizing;

/// A square root and two additions cost about as much as this many additions.
const LIFT_COST: usize = 16;

/// A row that is still searched, and its P in this round.
type Base = (usize, AffinePoint);

/// An output that agrees with a key. Hits sort by row and then by output.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Hit {
    row: usize,
    output: usize,
    label: Option<u32>,
    key: [u8; 32],
}

impl Scanner {
    /// The chunk's matches, in the order of its rows and their outputs.
    pub(crate) fn search<const N: usize>(&self, chunk: &mut Chunk<'_, N>) -> Vec<Payment> {
        let secrets = self.shared_secrets(&chunk.tweaks);
        let (mut found, mut rows) = (Vec::new(), Vec::from_iter(0..chunk.rows.len()));
        for k in 0..K_MAX {
            rows.retain(|&row| chunk.rows[row].outputs.len() > k as usize);
            if rows.is_empty() {
                break;
            }
            let keys = self.unlabelled_keys(&secrets, &mut rows, k);
            let mut hits = self.hits(chunk, &bases(&rows, &keys), k);
            hits.sort_unstable();
            if N == 32 {
                // BIP-352 takes one output for each k. Among prefixes, any one might be the real one.
                hits.dedup_by_key(|hit| hit.row);
            }
            for &Hit { row, output, label, key } in &hits {
                let t = output_tweak(secrets.finite(row), k).expect("the hash gave a key in this round");
                let tweak =
                    Zeroizing::new(t + label.map_or(Scalar::ZERO, |m| label_tweak(&self.scan_key, m)));
                found.push(Payment::new(row, output, key, label, &tweak));
            }
            rows = hits.iter().map(|hit| hit.row).collect();
            rows.dedup();
        }
        found.sort_unstable_by_key(|payment| (payment.row(), payment.output_index()));
        found
    }

    /// Each row's P. A row whose hash fails is dropped, as its sender could not have paid.
    fn unlabelled_keys(&self, secrets: &SecretPoints, rows: &mut Vec<usize>, k: u32) -> SecretPoints {
        let mut tweaks = Zeroizing::new(Vec::with_capacity(rows.len()));
        rows.retain(|&row| output_tweak(secrets.finite(row), k).map(|t| tweaks.push(t)).is_ok());
        self.tweaked_spend_keys(&tweaks)
    }

    /// Calls `visit` with the row and the x of every key that could be a first output, under these labels.
    pub(crate) fn for_each_first_key<'a>(
        &self,
        tweaks: &[AffinePoint],
        labels: impl Iterator<Item = &'a AffinePoint>,
        mut visit: impl FnMut(usize, [u8; 32]),
    ) {
        let mut rows = Vec::from_iter(0..tweaks.len());
        let keys = self.unlabelled_keys(&self.shared_secrets(tweaks), &mut rows, 0);
        let labels = Vec::from_iter(labels.map(|point| (0, point)));
        for_each_key(&bases(&rows, &keys), labels.iter().copied(), |row, _, key| visit(row, key));
    }

    fn hits<const N: usize>(&self, chunk: &mut Chunk<'_, N>, bases: &[Base], k: u32) -> Vec<Hit> {
        let outputs: usize = bases.iter().map(|&(row, _)| chunk.rows[row].outputs.len()).sum();
        // A row's square roots are taken once, however many rounds it lasts.
        let cost_of_subtracting = outputs.saturating_mul(if k == 0 { LIFT_COST } else { 2 });
        let subtract = N == 32 && cost_of_subtracting < bases.len().saturating_mul(self.labels.all().len());
        if subtract {
            chunk.lift(bases.iter().map(|base| base.0));
        }
        let (chunk, mut hits) = (&*chunk, Vec::new());
        let check = |row, label, key| {
            hits.extend(chunk.matches(row, &key).map(|output| Hit { row, output, label, key }));
        };
        if subtract {
            self.for_each_likely_key(chunk, bases, check);
        } else {
            for_each_key(bases, self.labels.all().iter().map(|label| (label.m, &label.point)), check);
        }
        hits
    }

    /// [`for_each_key`], less the labels that no output can have.
    fn for_each_likely_key<const N: usize>(
        &self,
        chunk: &Chunk<'_, N>,
        bases: &[Base],
        mut visit: impl FnMut(usize, Option<u32>, [u8; 32]),
    ) {
        bases.iter().for_each(|(row, base)| visit(*row, None, publish_x(base)));
        let negated = Zeroizing::new(Vec::from_iter(bases.iter().map(|base| -base.1)));
        let sums = bases.iter().zip(&*negated).flat_map(|(&(row, ref base), negated)| {
            let outputs = chunk.points(row).iter();
            outputs.flat_map(move |output| [base, negated].map(|term| ((row, base), [output, term])))
        });
        // An output P − L gives the x of L too, so the key is computed again from the label.
        let mut last = None;
        for_each_sum(sums, |(row, base), x| {
            for label in self.labels.near(&x) {
                if last.replace((row, label.m)) != Some((row, label.m))
                    && let Some(key) = sum_x([base, &label.point])
                {
                    visit(row, Some(label.m), key);
                }
            }
        });
    }
}

/// The rows whose P is finite.
fn bases(rows: &[usize], keys: &SecretPoints) -> Zeroizing<Vec<Base>> {
    let mut bases = Zeroizing::new(Vec::with_capacity(rows.len()));
    bases.extend(rows.iter().zip(keys.all()).filter_map(|(&row, key)| Some((row, (*key)?))));
    bases
}

/// Calls `visit` with the row, the label and the x of every key that could be each row's next output.
fn for_each_key<'a>(
    bases: &'a [Base],
    labels: impl Iterator<Item = (u32, &'a AffinePoint)> + Clone,
    mut visit: impl FnMut(usize, Option<u32>, [u8; 32]),
) {
    bases.iter().for_each(|(row, base)| visit(*row, None, publish_x(base)));
    let sums = bases
        .iter()
        .flat_map(|&(row, ref base)| labels.clone().map(move |(m, label)| ((row, m), [base, label])));
    for_each_sum(sums, |(row, m), key| visit(row, Some(m), key));
}
