//! The `languages` product.

pub const PRODUCTS: &[super::Product] = &[];
