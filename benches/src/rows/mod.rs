//! The comparisons.

use fastk1_benches::Row;

/// Every row, in the table's order.
pub const ROWS: &[Row] = &[];
