//! MuSig2 and FROST.

use fastk1_benches::Row;

pub const ROWS: &[Row] = &[];
