//! Commitments and range proofs.

use fastk1_benches::Row;

pub const ROWS: &[Row] = &[];
