//! Reads `--label`: numbers, and ranges of them.

use super::number;
use crate::failure::Failure;
use std::ops::RangeInclusive;

/// The most labels. Each takes a point in memory.
const LIMIT: u64 = 1_000_000;

/// `M`, or `FIRST-LAST` with both ends.
pub fn range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (first, last) = text.split_once(['-', '\u{2013}']).unwrap_or((text, text));
    let range = number(first)?..=number(last)?;
    if range.is_empty() { Err("a range must not end below its start".into()) } else { Ok(range) }
}

/// Each label, in the order given.
pub fn list(ranges: &[RangeInclusive<u32>]) -> Result<Vec<u32>, Failure> {
    if ranges.iter().map(|range| u64::from(range.end() - range.start()) + 1).sum::<u64>() > LIMIT {
        return Err(Failure::error(format!("--label names more than {LIMIT} labels")));
    }
    Ok(ranges.iter().cloned().flatten().collect())
}
