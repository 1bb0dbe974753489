//! Compares a batch with its expected results, at the lengths where batch code changes its path.

use std::{fmt::Debug, ops::Range};

/// Asserts that two lists are equal, and prints only the first difference.
#[track_caller]
pub fn assert_each<T: PartialEq + Debug>(found: impl IntoIterator<Item = T>, expected: &[T]) {
    let found = Vec::from_iter(found);
    assert_eq!(found.len(), expected.len(), "the number of results");
    if let Some(i) = found.iter().zip(expected).position(|(found, expected)| found != expected) {
        panic!("item {i} of {}:\n   found {:02x?}\nexpected {:02x?}", found.len(), found[i], expected[i]);
    }
}

/// Ranges of a list of `count` items: the whole, lengths 0 to 9, and each length from one below to three above
/// each of `chunks`. They start at different places, so that an item visits different lanes.
#[track_caller]
pub fn ranges(count: usize, chunks: &[usize]) -> Vec<Range<usize>> {
    let lengths = (0..=9).chain(chunks.iter().flat_map(|chunk| chunk - 1..=chunk + 3)).chain([count]);
    let place = |(i, length): (usize, usize)| {
        assert!(length <= count, "{count} items are too few for a batch of {length}");
        let start = 37 * i % (count - length + 1);
        start..start + length
    };
    lengths.enumerate().map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "item 1 of 3")]
    fn the_first_difference_is_named() {
        assert_each([1, 2, 3], &[1, 4, 5]);
    }

    #[test]
    #[should_panic(expected = "the number of results")]
    fn a_missing_result_fails() {
        assert_each([1], &[1, 2]);
    }

    #[test]
    fn ranges_surround_each_chunk_and_stay_inside_the_list() {
        let ranges = ranges(70, &[64]);
        assert!(ranges.iter().map(Range::len).eq((0..=9).chain(63..=67).chain([70])));
        assert!(ranges.iter().all(|range| range.end <= 70));
    }
}
