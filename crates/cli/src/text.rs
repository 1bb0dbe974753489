//! Undoes what editors, shells and clipboards add to ASCII text.
//!
//! Every test here has the same outcome for all hex digits, so no branch tells one secret from another.

use zeroize::Zeroizing;

/// White space, and invisible marks: no-break space, zero-width space and byte-order mark.
const BLANKS: [&str; 9] = [" ", "\t", "\n", "\x0b", "\x0c", "\r", "\u{a0}", "\u{200b}", "\u{feff}"];

/// UTF-8 text without the blanks around it.
pub fn trim(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = BLANKS.iter().find_map(|blank| text.strip_prefix(blank.as_bytes())) {
        text = rest;
    }
    while let Some(rest) = BLANKS.iter().find_map(|blank| text.strip_suffix(blank.as_bytes())) {
        text = rest;
    }
    text
}

/// A file's text in UTF-8. UTF-16 shows itself by its byte-order mark, or by the zero half of an ASCII character.
pub fn to_utf8(file: &[u8]) -> Zeroizing<Vec<u8>> {
    let unit: fn([u8; 2]) -> u16 = match file {
        _ if !file.len().is_multiple_of(2) => return Zeroizing::new(file.to_vec()),
        [0xff, 0xfe, ..] | [_, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, _, ..] => u16::from_be_bytes,
        _ => return Zeroizing::new(file.to_vec()),
    };
    // A vector that grew would leave its old contents behind, unwiped.
    let mut text = Zeroizing::new(Vec::with_capacity(file.len() / 2 * 3));
    for character in char::decode_utf16(file.as_chunks().0.iter().copied().map(unit)) {
        let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
        text.extend_from_slice(character.encode_utf8(&mut *Zeroizing::new([0; 4])).as_bytes());
    }
    text
}

/// What is not UTF-8 is taken as Latin-1, in which old editors save Spanish and French. A checksum follows either way.
pub fn to_string(bytes: &[u8]) -> Zeroizing<String> {
    let mut text = Zeroizing::new(String::with_capacity(2 * bytes.len()));
    match str::from_utf8(bytes) {
        Ok(valid) => text.push_str(valid),
        Err(_) => bytes.iter().for_each(|&byte| text.push(byte.into())),
    }
    text
}
