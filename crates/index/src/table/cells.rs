//! The cells of a CSV index, as spreadsheets dress them. Nothing here guesses: what could mean two things is refused.

use crate::entry::{List, Sec1};

/// A cell without blanks, or the marks that make a spreadsheet keep it as text: `'…` and `="…"`.
pub fn trim(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '=' | '\u{feff}' | '\u{200b}'))
}

/// A column's name in lower case, without spaces or punctuation.
pub fn name(cell: &str) -> impl Iterator<Item = u8> {
    cell.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase())
}

/// Whether the text has this many hex digits in a row.
pub fn has_hex_run(text: &str, length: usize) -> bool {
    text.as_bytes().split(|byte| !byte.is_ascii_hexdigit()).any(|run| run.len() >= length)
}

pub fn hex<const N: usize>(what: &str, cell: &str) -> Result<[u8; N], String> {
    let digits = cell.strip_prefix("0x").or_else(|| cell.strip_prefix("0X")).unwrap_or(cell);
    let mut bytes = [0; N];
    if digits.len() == 2 * N && base16ct::mixed::decode(digits, &mut bytes).is_ok() {
        Ok(bytes)
    } else if digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        Err(format!("{what} has {} hex digits, not {}", digits.len(), 2 * N))
    } else {
        Err(format!("{what} is not hex"))
    }
}

pub fn tweak(cell: &str) -> Result<Sec1, String> {
    match cell.len() {
        130.. => hex("tweak_key", cell).map(Sec1::Uncompressed),
        _ => hex("tweak_key", cell).map(Sec1::Compressed),
    }
}

pub fn outputs(cell: &str) -> Result<List<[u8; 32]>, String> {
    let keys = cell.split(char::is_whitespace).filter(|key| !key.is_empty());
    let keys = keys.map(|key| hex("an output", key)).collect::<Result<List<_>, _>>()?;
    if keys.is_empty() { Err("outputs is empty".into()) } else { Ok(keys) }
}

/// A whole number, perhaps with its thousands set apart, with decimals that are all zero, or with an exponent.
pub fn height(cell: &str) -> Result<u32, String> {
    if let Ok(height) = cell.parse() {
        return Ok(height);
    }
    if let Some((mantissa, exponent)) = cell.split_once(['e', 'E']) {
        let cause = "height has an exponent, and may have lost digits; write it as plain digits";
        return with_exponent(mantissa, exponent).ok_or_else(|| cause.into());
    }
    let whole = match cell.rsplit_once(['.', ',']) {
        Some((whole, "000")) if whole.len() <= 3 => {
            return Err(format!("height could be {whole} or {whole}000; write it as plain digits"));
        }
        Some((whole, zeros)) if zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0') => whole,
        _ => cell,
    };
    let groups = Vec::from_iter(whole.split(['.', ',', ' ', '\u{a0}', '\u{202f}', '\'']));
    let is_grouped = (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    let height = groups.concat().parse().ok().filter(|_| is_grouped || groups.len() == 1);
    height.ok_or_else(|| "height is not a whole number from 0 up".into())
}

/// Only a number that shows all its digits: 8.66342E+05, but not 8.66E+05.
fn with_exponent(mantissa: &str, exponent: &str) -> Option<u32> {
    let (first, decimals) = mantissa.split_once(['.', ','])?;
    let (rest, zeros) = decimals.split_at_checked(exponent.parse().ok()?)?;
    [first, rest].concat().parse().ok().filter(|_| zeros.bytes().all(|digit| digit == b'0'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_height_is_read_only_where_it_has_one_meaning() {
        for cell in [
            "866342",
            "866342.0",
            "866342,00",
            "866,342",
            "866.342",
            "866\u{a0}342",
            "866,342.00",
            "8.663420E+05",
        ] {
            assert_eq!(height(cell), Ok(866_342), "{cell}");
        }
        assert_eq!(height("1,000,000"), Ok(1_000_000));
        for cell in
            ["", "-1", "866.000", "866342.5", "866342.000", "8.66E+05", "86,6342", "4294967296", ",342"]
        {
            assert!(height(cell).is_err(), "{cell}");
        }
    }
}
