//! What can be wrong with a commitment, a proof or a witness.

use core::fmt;
use fastk1_group::PointError;

/// Why something cannot be read or made, or is not valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A blinding factor, or a scalar in a proof, is not below the group's order.
    ScalarOutOfRange,
    /// A range proof holds a scalar that is zero, which Grin refuses too.
    ZeroScalar,
    /// The bytes of a point are not one.
    Point(PointError),
    /// A commitment starts with this byte, and not with 08 or 09.
    Prefix(u8),
    /// A proof of knowledge has this version, which is not known.
    Version(u8),
    /// No range proof has this many bytes.
    Length(usize),
    /// A range proof sets one of the unused bits that follow its points' signs.
    Padding,
    /// The result would be the point at infinity, or zero, which has no encoding.
    Infinity,
    /// The inputs do not equal the outputs plus the fee.
    Unbalanced,
    /// The proof, opening or signature does not match the statement.
    Mismatch,
    /// A range of this many bits is not supported.
    Bits(u32),
    /// A range proof cannot cover this many commitments.
    Count(usize),
    /// Generators cannot have this capacity.
    Capacity(usize),
    /// The statement needs generators of a larger capacity.
    TooFewGenerators {
        /// The bits of all its values.
        needed: usize,
        /// The generators' capacity.
        capacity: usize,
    },
    /// The range proof is for another width or number of commitments.
    Size {
        /// The bits of all the statement's values.
        expected: usize,
        /// The bits that the proof covers.
        found: usize,
    },
    /// The value at this index is outside the range.
    ValueOutOfRange(usize),
    /// The range proof was not made rewindable with this nonce, for this commitment and claim.
    NotRewindable,
    /// The domain separation tag is empty, which RFC 9380 forbids.
    EmptyTag,
    /// RFC 9380 cannot expand a message to this many bytes.
    OutputLength(usize),
    /// Limbs of this many bits are not supported.
    LimbBits(u32),
    /// The witness's value with this name is missing or malformed, or breaks its constraint.
    Witness(&'static str),
    /// The witness's value at this index is out of order, or is no part of the relation.
    StrayValue(usize),
}

impl From<PointError> for Error {
    fn from(error: PointError) -> Self {
        Self::Point(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ScalarOutOfRange => f.write_str("a scalar is not below the group's order"),
            Self::ZeroScalar => f.write_str("a scalar in the range proof is zero"),
            Self::Point(error) => write!(f, "invalid point: {error}"),
            Self::Prefix(prefix) => write!(f, "a commitment starts with 08 or 09, not {prefix:02x}"),
            Self::Version(version) => write!(f, "a proof of knowledge has version 1, not {version}"),
            Self::Length(length) => write!(f, "no range proof takes {length} bytes"),
            Self::Padding => f.write_str("a padding bit of the range proof is set"),
            Self::Infinity => f.write_str("the result would be zero or the point at infinity"),
            Self::Unbalanced => f.write_str("the inputs do not equal the outputs plus the fee"),
            Self::Mismatch => f.write_str("the proof, opening or signature does not match the statement"),
            Self::Bits(bits) => write!(f, "a range has 1, 2, 4, 8, 16, 32 or 64 bits, not {bits}"),
            Self::Count(count) => write!(f, "a range proof covers 1 to 16 commitments, not {count}"),
            Self::Capacity(bits) => write!(f, "generators serve 1 to 1024 bits, not {bits}"),
            Self::TooFewGenerators { needed, capacity } => {
                write!(f, "the statement needs generators for {needed} bits, and these serve {capacity}")
            }
            Self::Size { expected, found } => {
                write!(f, "the range proof covers {found} bits, and the statement has {expected}")
            }
            Self::ValueOutOfRange(index) => write!(f, "value {index} is outside the range"),
            Self::NotRewindable => f.write_str("the range proof does not rewind with this nonce"),
            Self::EmptyTag => f.write_str("the domain separation tag is empty"),
            Self::OutputLength(length) => write!(f, "a message expands to at most 8160 bytes, not {length}"),
            Self::LimbBits(bits) => write!(f, "a limb has 1 to 128 bits, not {bits}"),
            Self::Witness(name) => write!(f, "the witness's {name} is missing, malformed or wrong"),
            Self::StrayValue(index) => write!(f, "the witness's value {index} is out of order or unknown"),
        }
    }
}

impl core::error::Error for Error {}
