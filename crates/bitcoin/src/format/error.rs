//! What can be wrong with the bytes of a PSBT.

use crate::musig2::MuSig2Error;
use core::fmt;

/// Why bytes are not a PSBT, or one cannot be written. Maps count from 0: the global one, each input's, each output's.
#[derive(Debug)]
#[non_exhaustive]
pub enum FormatError {
    /// They do not start as a PSBT does.
    Magic,
    /// This map is cut short, repeats a key, or has a length that is not in its shortest form.
    Map(usize),
    /// There is not one map for each input and output that is counted.
    MapCount,
    /// A field is missing, is malformed, or does not belong in version 2.
    Field {
        /// The map's index.
        map: usize,
        /// The field's type.
        kind: u8,
    },
    /// A field does not belong in version 0.
    NeedsVersion2 {
        /// The map's index.
        map: usize,
        /// The field's type.
        kind: u8,
    },
    /// A field of BIP-373 is malformed.
    MuSig2(MuSig2Error),
    /// One input needs a lock time by height, and another one by time.
    LockTimes,
    /// The inputs' fields give this lock time, but the transaction to be written has another.
    OtherLockTime(u32),
    /// `bitcoin` refuses a field that version 0 has too.
    Psbt(bitcoin::psbt::Error),
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Magic => f.write_str("the bytes do not start as a PSBT does"),
            Self::Map(map) => write!(f, "map {map} is cut short, repeats a key or has a bad length"),
            Self::MapCount => {
                f.write_str("the PSBT does not have one map for each input and output it counts")
            }
            Self::Field { map, kind } => {
                write!(f, "field {kind:#04x} of map {map} is missing, malformed or not of PSBT version 2")
            }
            Self::NeedsVersion2 { map, kind } => {
                write!(f, "field {kind:#04x} of map {map} needs PSBT version 2")
            }
            Self::MuSig2(error) => error.fmt(f),
            Self::LockTimes => f.write_str("one input needs a lock time by height, and another one by time"),
            Self::OtherLockTime(needed) => {
                write!(f, "the inputs give the lock time {needed}, but the transaction has another")
            }
            Self::Psbt(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for FormatError {}
