//! The values in JSON vector files.

use crate::hex;
use serde_json::Value;

/// The bytes of a hex string.
#[track_caller]
pub fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().expect("a string"))
}

/// The bytes of a hex string, which must number `N`.
#[track_caller]
pub fn array<const N: usize>(value: &Value) -> [u8; N] {
    hex::array(value.as_str().expect("a string"))
}

/// A count or an index.
#[track_caller]
pub fn number(value: &Value) -> usize {
    value.as_u64().expect("a whole number") as usize
}

/// The items of a list, which may be absent.
pub fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
