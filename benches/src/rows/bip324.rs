//! BIP-324.

use fastk1_benches::Row;

pub const ROWS: &[Row] = &[];
