//! The `javascript` product.

pub const PRODUCTS: &[super::Product] = &[];
