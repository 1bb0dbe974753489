//! Finds a key's block in a PEM file, and decodes its Base64 in constant time.
//!
//! Only this becomes public of a character: whether it is a dash, and whether it is a digit of Base64. The crate
//! `pem-rfc7468` takes one block with lines of one width, and `base64ct` branches on its verdict where valgrind cannot
//! be told that it is public.

use super::PemError;
use fastk1_base::backend::{Mask, declassify};
use zeroize::Zeroizing;

/// How the labels of each kind end.
pub const SECRET: &[u8] = b"PRIVATE KEY";
pub const PUBLIC: &[u8] = b"PUBLIC KEY";

/// More bytes than any key of this curve has, even with its parameters spelt out.
const LIMIT: usize = 512;

/// The text before and after a marker, which starts with a dash.
fn split<'a>(text: &'a [u8], marker: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let is_same = |(a, b): (&u8, &u8)| Mask::is_zero((a ^ b).into()).declassify();
    let start = text.windows(marker.len()).position(|window| window.iter().zip(marker).all(is_same))?;
    Some((&text[..start], &text[start + marker.len()..]))
}

/// The label and the body of the one block whose label ends so.
fn block<'a>(mut text: &'a [u8], kind: &[u8]) -> Result<(&'a [u8], &'a [u8]), PemError> {
    let (mut found, mut absence) = (None, PemError::NoKey);
    while let Some((_, rest)) = split(text, b"-----BEGIN ") {
        let (label, rest) = split(rest, b"-----").ok_or(PemError::Armour)?;
        let (body, rest) = split(rest, b"-----END ").ok_or(PemError::Armour)?;
        text = rest.strip_prefix(label).ok_or(PemError::Armour)?;
        if label.ends_with(kind) {
            if found.replace((label, body)).is_some() {
                return Err(PemError::SeveralKeys);
            }
        } else if label.ends_with(SECRET) {
            absence = PemError::NotPublic;
        } else if label.ends_with(PUBLIC) {
            absence = PemError::NotSecret;
        }
    }
    found.ok_or(absence)
}

/// The six bits of a character, and whether it has any.
fn digit(character: u8) -> (u8, Mask) {
    let runs = [(b'A', 26, 0), (b'a', 26, 26), (b'0', 10, 52), (b'+', 1, 62), (b'/', 1, 63)];
    runs.into_iter().fold((0, Mask::from_bit(0)), |(bits, found), (first, length, value)| {
        let offset = character.wrapping_sub(first);
        let here = Mask::is_less(offset.into(), length);
        (bits | offset.wrapping_add(value) & here.word() as u8 & 63, found | here)
    })
}

/// Hands `make` the DER of the text's one key of this kind.
pub fn read<Key>(
    text: &[u8],
    kind: &[u8],
    make: fn(&[u8]) -> Result<Key, PemError>,
) -> Result<Key, PemError> {
    let (label, body) = block(text, kind)?;
    match &label[..label.len() - kind.len()] {
        b"ENCRYPTED " => return Err(PemError::Encrypted),
        // The end of the header `Proc-Type`.
        _ if split(body, b"-Type: 4,ENCRYPTED").is_some() => return Err(PemError::Encrypted),
        b"" | b"EC " => {}
        _ => return Err(PemError::OtherCurve),
    }
    let (mut der, mut bits) = (Zeroizing::new([0; LIMIT]), 0);
    for &character in body {
        let (digit, is_digit) = digit(character);
        if is_digit.declassify() {
            let places = der.get_mut(bits / 8..bits / 8 + 2).ok_or(PemError::OtherCurve)?;
            let parts = (u16::from(digit) << (10 - bits % 8)).to_be_bytes();
            places.iter_mut().zip(parts).for_each(|(place, part)| *place |= part);
            bits += 6;
        } else if !matches!(declassify(character), b'=' | b' ' | b'\t'..=b'\r') {
            return Err(PemError::Armour);
        }
    }
    make(&der[..bits / 8])
}
