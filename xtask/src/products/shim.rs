//! The `shim` product.

pub const PRODUCTS: &[super::Product] = &[];
