//! `serde` for public values: hex in a human-readable format, and a byte string in any other.
//!
//! Secret types have no implementation, so that deriving `Serialize` on a struct that holds one does not compile.
//! An error never repeats its input, which could be a secret that was put in the wrong field.

use crate::{PublicKey, XOnlyPublicKey};
use core::fmt::{self, Display};
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The longest encoding, which is an ECDSA pre-signature's.
const LONGEST: usize = 162;

/// Writes an encoding of at most 162 bytes.
pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    if !serializer.is_human_readable() {
        return serializer.serialize_bytes(bytes);
    }
    let mut hex = [[0; 2]; LONGEST];
    let hex = &mut hex[..bytes.len()];
    for (digits, byte) in hex.iter_mut().zip(bytes) {
        *digits = [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]);
    }
    serializer.serialize_str(core::str::from_utf8(hex.as_flattened()).expect("hex is ASCII"))
}

/// Reads an encoding, and parses it. `what` names the value in errors.
pub fn deserialize<'de, D: Deserializer<'de>, T, E: Display>(
    deserializer: D,
    what: &'static str,
    parse: impl FnOnce(&[u8]) -> Result<T, E>,
) -> Result<T, D::Error> {
    parse(Encoding { what, buffer: &mut [0; LONGEST] }.read(deserializer)?).map_err(D::Error::custom)
}

/// [`deserialize`] for an encoding of a fixed length.
pub fn deserialize_array<'de, D: Deserializer<'de>, T, E: Display, const N: usize>(
    deserializer: D,
    what: &'static str,
    parse: impl FnOnce(&[u8; N]) -> Result<T, E>,
) -> Result<T, D::Error> {
    let buffer = &mut [0; LONGEST];
    let bytes = Encoding { what, buffer }.read(deserializer)?;
    let wrong_length = |_| D::Error::custom(format_args!("{what} takes {N} bytes, not {}", bytes.len()));
    parse(bytes.try_into().map_err(wrong_length)?).map_err(D::Error::custom)
}

/// Reads bytes into a buffer, and gives the part that it filled.
struct Encoding<'a> {
    what: &'static str,
    buffer: &'a mut [u8; LONGEST],
}

impl<'a> Encoding<'a> {
    fn read<'de, D: Deserializer<'de>>(self, deserializer: D) -> Result<&'a [u8], D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_str(self)
        } else {
            deserializer.deserialize_bytes(self)
        }
    }

    fn fill<E: Error>(self, bytes: impl Iterator<Item = Result<u8, E>>) -> Result<&'a [u8], E> {
        let (what, mut length) = (self.what, 0);
        for byte in bytes {
            let too_long = || E::custom(format_args!("the input is too long for {what}"));
            *self.buffer.get_mut(length).ok_or_else(too_long)? = byte?;
            length += 1;
        }
        Ok(&self.buffer[..length])
    }
}

impl<'a, 'de> Visitor<'de> for Encoding<'a> {
    type Value = &'a [u8];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} as hex or bytes", self.what)
    }

    fn visit_str<E: Error>(self, hex: &str) -> Result<&'a [u8], E> {
        let what = self.what;
        let digit = |i: usize| match hex.as_bytes().get(i).map(|&digit| char::from(digit).to_digit(16)) {
            Some(Some(digit)) => Ok(digit as u8),
            Some(None) => Err(E::custom(format_args!("character {} of {what} is not a hex digit", i + 1))),
            None => Err(E::custom(format_args!("{what} has an odd number of hex digits"))),
        };
        self.fill((0..hex.len()).step_by(2).map(|i| Ok(digit(i)? << 4 | digit(i + 1)?)))
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<&'a [u8], E> {
        self.fill(bytes.iter().copied().map(Ok))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut bytes: A) -> Result<&'a [u8], A::Error> {
        self.fill(core::iter::from_fn(|| bytes.next_element().transpose()))
    }
}

/// Writes the compressed encoding.
impl Serialize for PublicKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(&self.to_bytes(), serializer)
    }
}

/// Reads whatever [`PublicKey::from_bytes`] does.
impl<'de> Deserialize<'de> for PublicKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserialize(deserializer, "a public key", Self::from_bytes)
    }
}

impl Serialize for XOnlyPublicKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(&self.to_bytes(), serializer)
    }
}

impl<'de> Deserialize<'de> for XOnlyPublicKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserialize_array(deserializer, "an x-only public key", Self::from_bytes)
    }
}
