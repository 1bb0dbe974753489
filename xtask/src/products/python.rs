//! The `python` product.

pub const PRODUCTS: &[super::Product] = &[];
