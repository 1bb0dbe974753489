//! CashAddr: a prefix, a colon, and then in Bech32's digits a version byte, a hash and a 40-bit checksum.

use super::text::check_base32;
use crate::Error;
use crate::checksum::Bch;
use bech32::{ByteIterExt, Fe32, Fe32IterExt};
use core::fmt;

const GENERATOR: [u64; 5] = [0x98f2bc8e61, 0x79b76d99e2, 0xf33e5fb3c4, 0xae2eabe2a8, 0x1e4f43e470];

/// The lengths of a hash, by the version byte's low three bits.
const LENGTHS: [usize; 8] = [20, 24, 28, 32, 40, 48, 56, 64];

pub struct Decoded {
    pub kind: u8,
    /// The version byte, then the hash.
    bytes: [u8; 65],
}

impl Decoded {
    pub fn hash(&self) -> &[u8] {
        &self.bytes[1..=LENGTHS[usize::from(self.bytes[0] & 7)]]
    }
}

fn checksum(prefix: &str, digits: impl Iterator<Item = Fe32>) -> impl Iterator<Item = char> {
    let mut code = Bch::new(&GENERATOR);
    prefix.bytes().chain([0]).chain(digits.map(Fe32::to_u8)).for_each(|symbol| code.push(symbol));
    code.finish()
}

fn digits(text: &str) -> impl Iterator<Item = Fe32> {
    text.chars().flat_map(Fe32::from_char)
}

/// The digits before a valid checksum. The text may leave the prefix out.
fn checked<'a>(expected: &str, text: &'a str) -> Result<&'a str, Error> {
    let (prefix, rest) = text.split_once(':').unwrap_or((expected, text));
    check_base32(text, text.len() - rest.len())?;
    let (data, found) = rest.split_at(rest.len().checked_sub(8).ok_or(Error::Length)?);
    if !checksum(prefix, digits(data)).eq(found.chars().map(|digit| digit.to_ascii_lowercase())) {
        return Err(Error::Checksum);
    }
    if prefix.eq_ignore_ascii_case(expected) { Ok(data) } else { Err(Error::WrongNetwork(None)) }
}

pub fn decode(prefix: &str, text: &str) -> Result<Decoded, Error> {
    let (data, mut bytes) = (checked(prefix, text)?, [0; 65]);
    bytes.iter_mut().zip(digits(data).fes_to_bytes()).for_each(|(place, byte)| *place = byte);
    let decoded = Decoded { kind: bytes[0] >> 3, bytes };
    // Writing the bytes again checks their number and the padding after them.
    let canonical = || bytes[..=decoded.hash().len()].iter().copied().bytes_to_fes();
    if canonical().count() != data.len() {
        return Err(Error::Length);
    }
    if decoded.kind < 16 && canonical().eq(digits(data)) { Ok(decoded) } else { Err(Error::Malformed) }
}

/// The hash has one of the eight lengths.
pub fn write(f: &mut impl fmt::Write, prefix: &str, kind: u8, hash: &[u8]) -> fmt::Result {
    let size = LENGTHS.iter().position(|&length| length == hash.len()).ok_or(fmt::Error)?;
    let digits = || [kind << 3 | size as u8].into_iter().chain(hash.iter().copied()).bytes_to_fes();
    write!(f, "{prefix}:")?;
    digits().map(Fe32::to_char).chain(checksum(prefix, digits())).try_for_each(|digit| f.write_char(digit))
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use fastk1_testkit::{hex, vectors};
    use std::string::String;

    #[test]
    fn every_type_and_size_of_the_vectors_is_read_and_written() {
        let Some(file) = vectors::json("cashaddr/vectors.json") else { return };
        for text in file["valid_checksums"].as_array().unwrap().iter().map(|text| text.as_str().unwrap()) {
            assert!(checked(text.split_once(':').unwrap().0, text).is_ok(), "{text}");
        }
        for case in file["payloads"].as_array().unwrap() {
            let (text, hash) =
                (case["cashaddr"].as_str().unwrap(), hex::decode(case["payload"].as_str().unwrap()));
            let (prefix, mut written) = (text.split_once(':').unwrap().0, String::new());
            let decoded = decode(prefix, text).unwrap();
            assert!(case["type"] == decoded.kind && decoded.hash() == hash, "{text}");
            write(&mut written, prefix, decoded.kind, &hash).unwrap();
            assert_eq!(written, text);
        }
    }

    #[test]
    fn a_valid_checksum_does_not_excuse_bad_padding_a_wrong_size_or_the_reserved_bit() {
        let error = |data: String| {
            let sum: String = checksum("p", digits(&data)).collect();
            decode("p", &(data + &sum)).err()
        };
        let zeros = "q".repeat(33);
        assert_eq!(error(std::format!("{zeros}q")), None);
        assert_eq!(error(std::format!("{zeros}p")), Some(Error::Malformed));
        assert_eq!(error(std::format!("s{zeros}")), Some(Error::Malformed));
        assert_eq!(error(std::format!("{zeros}qq")), Some(Error::Length));
        assert_eq!(error(String::new()), Some(Error::Length));
    }
}
