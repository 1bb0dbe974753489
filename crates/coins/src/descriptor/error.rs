//! What can be wrong with a descriptor.

use super::{MAX_KEYS, MAX_LENGTH, MAX_PATHS, MAX_STEPS};
use core::fmt;
use fastk1_taproot::MAX_DEPTH;

/// Why a descriptor cannot be read, or has no script or address at an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text has more than [`MAX_LENGTH`] bytes.
    TooLong,
    /// The character at this place, counted from 1, is not printable ASCII.
    Character(usize),
    /// The checksum does not match.
    Checksum,
    /// At this place, counted from 1, a bracket or a comma is missing, or something stands that should not.
    Syntax(usize),
    /// Where a script must stand, there is none that a descriptor can have.
    Unsupported,
    /// It has Miniscript, which the `miniscript` crate reads.
    Miniscript,
    /// It has `musig()`, a draft that needs the feature `experimental`.
    Experimental,
    /// This function cannot stand where it does.
    Misplaced(&'static str),
    /// A function stands where a key must.
    NotKey,
    /// The threshold is not a number from 1 to the number of keys.
    Threshold,
    /// A multisignature has more keys than its place allows, which is this many.
    TooManySigners(usize),
    /// The script in `sh()` has more than 520 bytes, and could never be spent.
    RedeemScriptTooLong,
    /// It has more than [`MAX_KEYS`] keys.
    TooManyKeys,
    /// Its keys have more than [`MAX_STEPS`] steps.
    TooManySteps,
    /// A step has more than [`MAX_PATHS`] choices.
    TooManyPaths,
    /// The tree is more than 128 deep.
    TooDeep,
    /// The script in `raw()` is not hex.
    Hex,
    /// The key's origin is not eight hex digits and a path, in brackets.
    Origin,
    /// A step is not a number below 2³¹ with or without `h` or `'`, or follows a key that is not extended.
    Step,
    /// The key is not valid.
    Key,
    /// The only key has a multisignature's version, such as `Zpub`.
    LoneCosigner,
    /// The key is uncompressed, under anything but `sh()`, `combo()` or a bare script.
    Uncompressed,
    /// The key is x-only, outside `tr()` and `rawtr()` or inside `musig()`.
    XOnly,
    /// Two steps such as `<0;1>` differ in their number of choices.
    UnequalPaths,
    /// `musig()` has steps, and a participant that is not an extended key.
    MusigNotExtended,
    /// `musig()` has steps, and a participant with `*`.
    MusigRanged,
    /// Both `musig()` and a participant have a step such as `<0;1>`.
    MusigMultipath,
    /// A step after `musig()` is hardened.
    MusigHardened,
    /// It is `sp()`, whose scripts depend on each payment. `SilentPayment` reads it.
    SilentPayment,
    /// It is not `sp()` of one `spscan` or `spspend` key, or of two other keys without `*` or `<0;1>`.
    NotSilentPayment,
    /// The scan key in `sp()` is not private.
    PublicScanKey,
    /// `sp()` is only for Bitcoin and its test networks.
    SilentCoin,
    /// The `spscan` or `spspend` key cannot be read.
    SilentKey(crate::Error),
    /// It has a step such as `<0;1>`, which stands for several descriptors.
    Multipath,
    /// It has no `*`, and so only the index 0.
    NotRanged,
    /// It is `combo()`, with several scripts at each index.
    SeveralScripts,
    /// The script in `raw()` is too long for a [`Script`](crate::Script). [`output`](super::Descriptor::output)
    /// gives it.
    LongScript,
    /// The coin's scripts also name a block of its chain, against replay.
    NeedsBlock,
    /// The extended key cannot be read or derived.
    Derivation(fastk1_bip32::Error),
    /// The coin has not activated the script, the script has no address, or the WIF key or address cannot be read.
    Coin(crate::Error),
}

/// An [`Error`] in a descriptor's text, and the key that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseError {
    /// The cause.
    pub error: Error,
    /// The key at fault, if one is. Keys count from 1 as they are written, and `musig()` itself does not count.
    pub key: Option<usize>,
}

impl Error {
    pub(super) fn in_key(self, key: usize) -> ParseError {
        ParseError { error: self, key: Some(key) }
    }
}

impl From<fastk1_bip32::Error> for Error {
    fn from(error: fastk1_bip32::Error) -> Self {
        Self::Derivation(error)
    }
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        Self::Coin(error)
    }
}

impl From<fastk1_taproot::Error> for Error {
    fn from(error: fastk1_taproot::Error) -> Self {
        Self::Coin(error.into())
    }
}

impl From<Error> for ParseError {
    fn from(error: Error) -> Self {
        ParseError { error, key: None }
    }
}

impl From<ParseError> for Error {
    fn from(error: ParseError) -> Self {
        error.error
    }
}

/// Where a function may stand.
fn home(function: &str) -> &'static str {
    match function {
        "wpkh" | "wsh" => "at the top, or directly in sh()",
        "multi" | "sortedmulti" => "outside tr()",
        "multi_a" | "sortedmulti_a" => "in the tree of tr()",
        "musig" => "for a key in tr(), rawtr() or sp(), with no origin and not in another musig()",
        _ => "at the top",
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooLong => return write!(f, "a descriptor has at most {MAX_LENGTH} bytes"),
            Self::Character(place) => {
                return write!(f, "character {place} of the descriptor is not printable ASCII");
            }
            Self::Checksum => "the descriptor's checksum does not match",
            Self::Syntax(place) => {
                return write!(
                    f,
                    "at character {place} the descriptor lacks a bracket or a comma, or has a space or something \
                     else too many"
                );
            }
            Self::Unsupported => {
                "the descriptor needs a script such as wpkh(KEY): pk, pkh, wpkh, sh, wsh, multi, sortedmulti, tr, \
                 multi_a, sortedmulti_a, rawtr, combo, addr or raw"
            }
            Self::Miniscript => "the descriptor has Miniscript, which fastk1 leaves to the miniscript crate",
            Self::Experimental => "musig() is a draft, BIP-390, and needs the feature \"experimental\"",
            Self::Misplaced(function) => return write!(f, "{function}() can stand only {}", home(function)),
            Self::NotKey => "the descriptor has a script where a key must stand",
            Self::Threshold => "the threshold is not a number from 1 to the number of keys",
            Self::TooManySigners(most) => {
                return write!(f, "a multisignature in this place has at most {most} keys");
            }
            Self::RedeemScriptTooLong => {
                "the script in sh() has over 520 bytes, and could never be spent: 15 keys fit, or 7 uncompressed"
            }
            Self::TooManyKeys => {
                return write!(f, "a descriptor has at most {MAX_KEYS} keys, over all its branches");
            }
            Self::TooManySteps => {
                return write!(f, "a descriptor has at most {MAX_STEPS} steps, over all its keys and branches");
            }
            Self::TooManyPaths => return write!(f, "a step such as <0;1> has at most {MAX_PATHS} choices"),
            Self::TooDeep => return write!(f, "a Taproot tree is at most {MAX_DEPTH} deep"),
            Self::Hex => "the script in raw() is not one or more bytes in hex",
            Self::Origin => "the key's origin is not eight hex digits and a path, in brackets",
            Self::Step => "a step of the descriptor's path is malformed or out of place",
            Self::Key => "the descriptor's key is missing or invalid",
            Self::LoneCosigner => "its version, such as Zpub, is a multisignature's, but there is no other key",
            Self::Uncompressed => "an uncompressed key cannot stand in SegWit, Taproot or sp()",
            Self::XOnly => "an x-only key can stand only in tr() or rawtr(), and not in musig()",
            Self::UnequalPaths => "the steps such as <0;1> differ in their number of choices",
            Self::MusigNotExtended => "musig() can have steps only if each participant is an extended key",
            Self::MusigRanged => "musig() can have steps only if no participant has a *",
            Self::MusigMultipath => "musig() and its participants cannot both have a step such as <0;1>",
            Self::MusigHardened => "a step after musig() cannot be hardened, as nobody has its private key",
            Self::SilentPayment => "sp() has no scripts of its own: each payment makes one, which a scan finds",
            Self::NotSilentPayment => {
                "the descriptor is not sp() of one spscan or spspend key, or of two other keys without * or <0;1>"
            }
            Self::PublicScanKey => "the scan key in sp() must be private",
            Self::SilentCoin => "sp() is only for Bitcoin and its test networks",
            Self::SilentKey(error) => return write!(f, "invalid spscan or spspend key: {error}"),
            Self::Multipath => "the descriptor has several paths, and one was expected",
            Self::NotRanged => "a descriptor with no * has only the index 0",
            Self::SeveralScripts => "combo() has several scripts at each index, and one was expected",
            Self::LongScript => "the script in raw() is too long for a Script; Descriptor::output gives it",
            Self::NeedsBlock => "the coin's scripts also name a block, so a key does not give one",
            Self::Derivation(error) => return error.fmt(f),
            Self::Coin(error) => return write!(f, "cannot use the descriptor: {error}"),
        })
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.key, self.error) {
            (Some(key), Error::Coin(error)) => write!(f, "key {key} is not hex, extended or WIF: {error}"),
            (Some(key), error) => write!(f, "key {key}: {error}"),
            (None, error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}
impl core::error::Error for ParseError {}
