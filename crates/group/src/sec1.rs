//! The encodings of SEC 1, section 2.3, accepted exactly as libsecp256k1 accepts them.

use crate::AffinePoint;
use core::fmt;
use fastk1_field::FieldElement;

/// Why bytes or coordinates are not a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PointError {
    /// The encoding has this many bytes, not 33 or 65.
    Length(usize),
    /// The first byte is not one that an encoding of this length may have.
    Prefix(u8),
    /// A coordinate is not below the field's prime.
    CoordinateOutOfRange,
    /// The curve has no such point.
    NotOnCurve,
    /// A hybrid encoding's first byte contradicts the parity of its y.
    ParityMismatch,
}

/// An encoding that lacks at most its square root.
enum Parsed {
    Compressed(FieldElement, bool),
    Whole(AffinePoint),
}

fn parse(bytes: &[u8]) -> Result<Parsed, PointError> {
    let coordinate = |bytes| FieldElement::from_bytes(bytes).ok_or(PointError::CoordinateOutOfRange);
    let (&prefix, rest) = bytes.split_first().ok_or(PointError::Length(0))?;
    let odd_y = prefix & 1 == 1;
    match (prefix, rest.as_chunks()) {
        (2 | 3, ([x], [])) => Ok(Parsed::Compressed(coordinate(x)?, odd_y)),
        (4 | 6 | 7, ([x, y], [])) => {
            let point = AffinePoint::from_coordinates(coordinate(x)?, coordinate(y)?)?;
            let agrees = prefix == 4 || bool::from(point.y.is_odd()) == odd_y;
            if agrees { Ok(Parsed::Whole(point)) } else { Err(PointError::ParityMismatch) }
        }
        (_, ([_] | [_, _], [])) => Err(PointError::Prefix(prefix)),
        _ => Err(PointError::Length(bytes.len())),
    }
}

impl AffinePoint {
    /// Reads a public point: compressed (02 or 03, x), uncompressed (04, x, y) or hybrid (06 or 07, x, y).
    pub fn from_sec1(bytes: &[u8]) -> Result<Self, PointError> {
        match parse(bytes)? {
            Parsed::Compressed(x, odd_y) => Self::from_x(x, odd_y),
            Parsed::Whole(point) => Ok(point),
        }
    }

    /// [`from_sec1`](Self::from_sec1) for each encoding, with the square roots taken in lanes.
    #[cfg(feature = "alloc")]
    pub fn from_sec1_batch<B: AsRef<[u8]>>(encodings: &[B]) -> alloc::vec::Vec<Result<Self, PointError>> {
        use alloc::vec::Vec;

        let mut out = Vec::with_capacity(encodings.len());
        for encodings in encodings.chunks(4096) {
            let (mut places, mut compressed) = (Vec::new(), Vec::new());
            for bytes in encodings {
                let result = parse(bytes.as_ref()).map(|parsed| match parsed {
                    Parsed::Whole(point) => point,
                    Parsed::Compressed(x, odd_y) => {
                        places.push(out.len());
                        compressed.push((x, odd_y));
                        Self::GENERATOR // replaced below
                    }
                });
                out.push(result);
            }
            for (place, result) in places.into_iter().zip(Self::from_x_batch(&compressed)) {
                out[place] = result;
            }
        }
        out
    }

    /// The compressed encoding: 02 for an even y or 03 for an odd one, then x.
    pub fn to_compressed(&self) -> [u8; 33] {
        let mut bytes = [2 | self.y.is_odd().unwrap_u8(); 33];
        bytes[1..].copy_from_slice(&self.x.to_bytes());
        bytes
    }

    /// The uncompressed encoding: 04, x, y.
    pub fn to_uncompressed(&self) -> [u8; 65] {
        let mut bytes = [4; 65];
        bytes[1..33].copy_from_slice(&self.x.to_bytes());
        bytes[33..].copy_from_slice(&self.y.to_bytes());
        bytes
    }
}

impl fmt::Display for PointError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length(length) => write!(f, "a point takes 33 or 65 bytes, not {length}"),
            Self::Prefix(prefix) => {
                write!(
                    f,
                    "a point starts with 02 or 03 (33 bytes) or 04, 06 or 07 (65 bytes), not {prefix:02x}"
                )
            }
            Self::CoordinateOutOfRange => f.write_str("a coordinate is not below the field's prime"),
            Self::NotOnCurve => f.write_str("the point is not on the curve"),
            Self::ParityMismatch => f.write_str("the first byte contradicts the parity of y"),
        }
    }
}

impl core::error::Error for PointError {}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use std::string::ToString;

    #[test]
    fn an_error_names_what_was_found() {
        let message = |bytes: &[u8]| AffinePoint::from_sec1(bytes).unwrap_err().to_string();
        assert!(message(&[2; 32]).ends_with("bytes, not 32"));
        assert!(message(&[5; 33]).ends_with("not 05"));
    }
}
