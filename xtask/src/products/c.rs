//! The `c` product.

pub const PRODUCTS: &[super::Product] = &[];
