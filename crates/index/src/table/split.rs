//! Finds a table that gives one transaction's outputs in several rows, as `unnest` and `explode` make it. A scan tries
//! k + 1 only in the row where it found k, so such a table hides a transaction's later payments.

use crate::entry::Entry;
use std::collections::HashMap;

/// At least this many of the latest transactions are remembered. That is any few blocks; and a larger table, even if it
/// is shuffled, has many pairs of rows so close.
const WINDOW: usize = 50_000;

/// The sum of the outputs' first bytes, for each recent transaction.
#[derive(Default)]
pub struct SplitCheck {
    newer: HashMap<u64, u64>,
    older: HashMap<u64, u64>,
}

impl SplitCheck {
    /// Takes the next row. One that only repeats another hides nothing, and passes.
    pub fn check(&mut self, entry: &Entry) -> Result<(), String> {
        let words = |bytes: &[u8]| {
            let words = bytes.as_chunks().0.iter().map(|word| u64::from_le_bytes(*word));
            words.fold(0, |mixed: u64, word| {
                (mixed.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            })
        };
        // The x of the tweak and the prefixes of the outputs are the same in every layout.
        let transaction = words(&entry.txid.0).rotate_left(1) ^ words(&entry.tweak.as_ref()[1..33]);
        let keys = entry.outputs.keys().iter().map(|key| &key.as_chunks().0[0]);
        let outputs = keys.chain(entry.outputs.prefixes()).map(|it| words(it)).fold(0, u64::wrapping_add);

        if self.newer.len() == WINDOW {
            core::mem::swap(&mut self.newer, &mut self.older);
            self.newer.clear();
        }
        let earlier = self.older.get(&transaction).copied().unwrap_or(outputs);
        if *self.newer.entry(transaction).or_insert(earlier) == outputs {
            return Ok(());
        }
        Err(format!(
            "an earlier row has other outputs of transaction {}; a table with one row for each output hides \
             payments, so give each transaction one row with all its outputs",
            entry.txid
        ))
    }
}
