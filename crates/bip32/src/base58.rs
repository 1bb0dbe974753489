//! Base58 with a four-byte checksum, in buffers that are wiped.
//!
//! **Not constant-time:** the conversion between bases looks digits up in a table, and its loops follow the value.

use crate::SecretText;
use crate::path::trim;
use core::fmt;
use fastk1_hash::sha256;
use zeroize::Zeroizing;

/// The longest payload, an extended key, with its checksum.
const CAPACITY: usize = 78 + 4;

/// Computes the four bytes that follow a payload in Base58.
pub type Checksum = fn(&[u8]) -> [u8; 4];

/// Bitcoin's checksum: the start of SHA-256 applied twice.
pub fn sha256d_checksum(payload: &[u8]) -> [u8; 4] {
    let [a, b, c, d, ..] = sha256(&sha256(payload));
    [a, b, c, d]
}

/// Why a text is not Base58 with a checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Base58Error {
    /// The character at this place, counted from 1, is not a digit of Base58.
    Character(usize),
    /// The text is too short or too long for what it should hold.
    Length,
    /// The checksum does not match.
    Checksum,
}

/// Decoded bytes whose checksum is still to be checked.
pub struct Payload {
    bytes: Zeroizing<[u8; CAPACITY]>,
    length: usize,
}

impl Payload {
    /// The bytes before the checksum, if that matches.
    pub fn checked(&self, checksum: Checksum) -> Result<&[u8], Base58Error> {
        let (payload, found) = self.bytes[..self.length].split_last_chunk().ok_or(Base58Error::Length)?;
        if checksum(payload) == *found { Ok(payload) } else { Err(Base58Error::Checksum) }
    }
}

/// Reads a text, without the blanks around it.
pub fn decode(text: &str) -> Result<Payload, Base58Error> {
    let (text, mut bytes) = (trim(text), Zeroizing::new([0; CAPACITY]));
    if text.len() > 2 * CAPACITY {
        return Err(Base58Error::Length);
    }
    match bs58::decode(text).onto(&mut bytes[..]) {
        Ok(length) => Ok(Payload { bytes, length }),
        Err(
            bs58::decode::Error::InvalidCharacter { index, .. }
            | bs58::decode::Error::NonAsciiCharacter { index },
        ) => Err(Base58Error::Character(index + 1)),
        Err(_) => Err(Base58Error::Length),
    }
}

/// Writes the parts, of at most 78 bytes in all, and their checksum.
pub fn encode(parts: &[&[u8]], checksum: Checksum) -> SecretText {
    let (mut bytes, mut length) = (Zeroizing::new([0; CAPACITY]), 0);
    for part in parts {
        bytes[length..][..part.len()].copy_from_slice(part);
        length += part.len();
    }
    let sum = checksum(&bytes[..length]);
    bytes[length..][..4].copy_from_slice(&sum);
    digits(&bytes[..length + 4])
}

fn digits(bytes: &[u8]) -> SecretText {
    SecretText::written(|text| bs58::encode(bytes).onto(text).expect("82 bytes take at most 112 digits"))
}

impl fmt::Display for Base58Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Character(place) => write!(f, "character {place} is not a digit of Base58"),
            Self::Length => f.write_str("its length is wrong"),
            Self::Checksum => f.write_str("its checksum does not match: a character is wrong or missing"),
        }
    }
}

impl core::error::Error for Base58Error {}

#[cfg(test)]
mod tests {
    use super::*;
    use fastk1_testkit::{hex, vectors};

    #[test]
    fn the_digits_are_those_of_bitcoin_core_and_more_than_a_key_is_refused() {
        let Some(file) = vectors::json("bitcoin-core/base58_encode_decode.json") else { return };
        for case in file.as_array().unwrap() {
            let (bytes, text) = (hex::decode(case[0].as_str().unwrap()), case[1].as_str().unwrap());
            if bytes.len() <= CAPACITY {
                let payload = decode(text).unwrap();
                assert_eq!((&payload.bytes[..payload.length], digits(&bytes).as_str()), (&bytes[..], text));
            } else {
                assert_eq!(decode(text).err(), Some(Base58Error::Length));
                let mut buffer = [0; 512];
                let length = bs58::decode(text).onto(&mut buffer[..]).unwrap();
                assert_eq!(buffer[..length], bytes);
                let length = bs58::encode(&bytes).onto(&mut buffer[..]).unwrap();
                assert_eq!(&buffer[..length], text.as_bytes());
            }
        }
    }
}
