//! The values in vector files.

use fastk1_testkit::hex;
pub use fastk1_testkit::serde_json::Value;

pub fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().unwrap())
}

pub fn array<const N: usize>(value: &Value) -> [u8; N] {
    hex::array(value.as_str().unwrap())
}

pub fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

/// The items of a list, which may be absent.
pub fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// The items of `pool` at the listed indices.
pub fn picked<'a>(pool: &'a Value, indices: &'a Value) -> impl Iterator<Item = &'a Value> {
    items(indices).map(|index| &pool[number(index)])
}

/// Each case of the named lists with its group, which is the whole file if that has no groups.
pub fn cases<'a>(file: &'a Value, groups: &str, lists: &[&str]) -> Vec<(&'a Value, &'a Value)> {
    let groups = file.get(groups).map_or(vec![file], |groups| items(groups).collect());
    let of = |group: &'a Value| {
        lists.iter().flat_map(move |list| items(&group[list])).map(move |case| (group, case))
    };
    groups.into_iter().flat_map(of).collect()
}
