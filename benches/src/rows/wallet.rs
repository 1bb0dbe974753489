//! Wallet derivation.

use fastk1_benches::Row;

pub const ROWS: &[Row] = &[];
