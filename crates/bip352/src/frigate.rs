//! The formats and the query of the Frigate server's tweak table.
//!
//! A point is 64 bytes: x and then y, each little-endian. A scan key is 32 bytes, little-endian. An output is a
//! signed integer, whose [`i64::to_be_bytes`] is its prefix.

use crate::row::Chunk;
use crate::scan::map_secret_chunks;
use crate::{PublicKey, Row, Scanner};
use alloc::{vec, vec::Vec};

/// The uncompressed encoding of a point, for [`PublicKey::from_bytes`] to check.
pub fn to_sec1(point: &[u8; 64]) -> [u8; 65] {
    core::array::from_fn(|i| if i == 0 { 4 } else { point[(i - 1) ^ 31] })
}

/// The point with this uncompressed encoding.
pub fn from_sec1(uncompressed: &[u8; 65]) -> [u8; 64] {
    core::array::from_fn(|i| uncompressed[1 + (i ^ 31)])
}

/// For each row, whether it is a candidate as Frigate has it: only k = 0 is tried, and the labels are these points,
/// hash·G, **instead of** the scanner's own. Where their numbers are known, use [`Scanner::scan_prefixes`].
pub fn matches(scanner: &Scanner, label_keys: &[PublicKey], rows: &[Row<'_, 8>]) -> Vec<bool> {
    map_secret_chunks(rows, |rows| {
        let (chunk, mut verdicts) = (Chunk::new(rows), vec![false; rows.len()]);
        scanner.for_each_first_key(&chunk.tweaks, label_keys.iter().map(PublicKey::as_point), |row, key| {
            verdicts[row] |= chunk.matches(row, &key).next().is_some();
        });
        verdicts
    })
}
