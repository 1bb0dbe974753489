//! The `duckdb` product.

pub const PRODUCTS: &[super::Product] = &[];
