//! Tests on the characters of a secret text, with no branch and no table.

use crate::path::is_blank;
use core::ops::RangeInclusive;
use fastk1_base::backend::Mask;

/// Whether two numbers are equal.
#[inline(always)]
pub fn is(value: impl Into<u64>, other: impl Into<u64>) -> Mask {
    Mask::is_zero(value.into() ^ other.into())
}

/// Whether a number lies in a range. All are below 2⁶³.
#[inline(always)]
pub fn within<T: Copy + Into<u64>>(value: T, range: RangeInclusive<T>) -> Mask {
    let [value, first, last] = [value, *range.start(), *range.end()].map(T::into);
    !(Mask::is_less(value, first) | Mask::is_less(last, value))
}

/// Whether a byte is a letter or a digit.
pub fn is_alphanumeric(byte: u8) -> Mask {
    within(byte, b'0'..=b'9') | within(byte | 0x20, b'a'..=b'z')
}

/// Whether a byte is a hex digit.
pub fn is_hex(byte: u8) -> Mask {
    within(byte, b'0'..=b'9') | within(byte | 0x20, b'a'..=b'f')
}

/// Whether every byte passes. Only the answer becomes public.
pub fn all(text: &[u8], test: impl Fn(u8) -> Mask) -> bool {
    text.iter().fold(Mask::from_bit(1), |all, &byte| all & test(byte)).declassify()
}

/// An ASCII text without the blanks around it, which become public.
///
/// It gives bytes, since cutting a `str` branches on the character at the cut.
pub fn trim(text: &str) -> &[u8] {
    let (text, is_visible) = (text.as_bytes(), |&byte: &u8| within(byte, b'!'..=b'~').declassify());
    let outer = |bytes| str::from_utf8(bytes).expect("a text can be cut beside any ASCII character");
    let start = text.iter().position(is_visible).unwrap_or(text.len());
    let text = &text[start - outer(&text[..start]).trim_start_matches(is_blank).len()..];
    let end = text.iter().rposition(is_visible).map_or(0, |last| last + 1);
    &text[..end + outer(&text[end..]).trim_end_matches(is_blank).len()]
}
