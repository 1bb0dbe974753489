//! How the drafts' vector files arrange their cases.

use fastk1_testkit::json::{list, number};
use fastk1_testkit::serde_json::Value;

/// The items of `pool` at the listed indices.
pub fn picked<'a>(pool: &'a Value, indices: &'a Value) -> impl Iterator<Item = &'a Value> {
    list(indices).map(|index| &pool[number(index)])
}

/// Each case of the named lists with its group, which is the whole file if that has no groups.
pub fn cases<'a>(file: &'a Value, groups: &str, lists: &[&str]) -> Vec<(&'a Value, &'a Value)> {
    let groups = file.get(groups).map_or(vec![file], |groups| list(groups).collect());
    let of = |group: &'a Value| {
        lists.iter().flat_map(move |name| list(&group[name])).map(move |case| (group, case))
    };
    groups.into_iter().flat_map(of).collect()
}
