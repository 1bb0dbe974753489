//! What can be wrong with a mnemonic.

use super::{Language, words::LIMIT};
use core::fmt;

/// Why a text or some entropy is not a mnemonic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MnemonicError {
    /// There are this many words, not 12, 15, 18, 21 or 24.
    WordCount(usize),
    /// There are this many bytes of entropy, not 16, 20, 24, 28 or 32.
    EntropyLength(usize),
    /// The text has more than 4,096 bytes.
    TooLong,
    /// The word at this place, counted from 1, has another number before it.
    Numbering(usize),
    /// No list has even half of the words.
    UnknownLanguage,
    /// A word is not in the list that has most of the others.
    UnknownWord {
        /// Its place, counted from 1.
        place: usize,
        /// That list.
        language: Language,
        /// The word, in lower case.
        word: Misspelt,
    },
    /// Every word is in the list, but one is wrong or out of order.
    Checksum,
    /// The words are cut short, and are valid in both of these languages, whose seeds differ.
    Ambiguous(Language, Language),
}

/// A word that is in no mnemonic, though it hints at one that is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Misspelt([u8; 36], u8);

impl Misspelt {
    pub(super) fn new(word: &str) -> Self {
        // Anything that is unlike a word may be another secret, or a command to a terminal.
        let is_wordlike = word.len() <= 36 && !word.contains(char::is_control);
        let (word, mut bytes) = (if is_wordlike { word } else { "" }, [0; 36]);
        bytes[..word.len()].copy_from_slice(word.as_bytes());
        Misspelt(bytes, word.len() as u8)
    }

    /// The word, or nothing if it was too long or strange to be one.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0[..self.1.into()]).unwrap_or_default()
    }
}

impl fmt::Debug for Misspelt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl fmt::Display for MnemonicError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WordCount(count) => write!(f, "a mnemonic has 12, 15, 18, 21 or 24 words, not {count}"),
            Self::EntropyLength(length) => {
                write!(f, "a mnemonic holds 16, 20, 24, 28 or 32 bytes of entropy, not {length}")
            }
            Self::TooLong => write!(f, "a mnemonic takes at most {LIMIT} bytes"),
            Self::Numbering(place) => {
                write!(f, "word {place} has another number before it; put them in order")
            }
            Self::UnknownLanguage => f.write_str("most of the words are in none of BIP-39's ten lists"),
            Self::UnknownWord { place, language, word } => match word.as_str() {
                "" => write!(f, "word {place} is not in the {language} list"),
                word => write!(f, "word {place}, \"{word}\", is not in the {language} list"),
            },
            Self::Checksum => {
                f.write_str("the mnemonic's checksum does not match: a word is wrong or out of order")
            }
            Self::Ambiguous(first, second) => {
                write!(f, "the shortened words are valid in both {first} and {second}; write them in full")
            }
        }
    }
}

impl core::error::Error for MnemonicError {}
