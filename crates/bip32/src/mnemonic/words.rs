//! Cuts typed text into lower-case words in NFKD.

use super::{Language, MnemonicError};
use crate::path::is_blank;
use alloc::string::String;
use unicode_normalization::UnicodeNormalization;
use zeroize::Zeroizing;

/// The most bytes of text.
pub const LIMIT: usize = 4096;

/// The index of a word that is not in the list.
pub const UNKNOWN: u16 = u16::MAX;

/// The words, among spaces and the numbers before them.
pub struct Words(Zeroizing<String>);

fn separates(character: char) -> bool {
    is_blank(character) || ",;.:()[]#\"'\u{2018}\u{2019}\u{201c}\u{201d}\u{3001}\u{3002}".contains(character)
}

fn number(token: &str) -> Option<usize> {
    token.parse().ok().filter(|_| token.len() <= 2)
}

impl Words {
    pub fn split(text: &str) -> Result<Self, MnemonicError> {
        if text.len() > LIMIT {
            return Err(MnemonicError::TooLong);
        }
        let folded = || {
            // Each Chinese character is a word, with or without a space after it.
            text.nfkd().flat_map(char::to_lowercase).flat_map(|character| match character {
                '\u{4e00}'..='\u{9fff}' => [Some(character), Some(' ')],
                _ if separates(character) => [Some(' '), None],
                _ => [Some(character), None],
            })
        };
        // A string that grew would leave its old contents behind.
        let mut words = Zeroizing::new(String::with_capacity(folded().flatten().map(char::len_utf8).sum()));
        folded().flatten().for_each(|character| words.push(character));

        // A list that was written in columns and copied by rows has its numbers out of order.
        let mut place = 1;
        for token in words.split_ascii_whitespace() {
            match number(token) {
                Some(found) if found != place => return Err(MnemonicError::Numbering(place)),
                Some(_) => {}
                None => place += 1,
            }
        }
        Ok(Words(words))
    }

    fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_ascii_whitespace().filter(|token| number(token).is_none())
    }

    pub fn len(&self) -> usize {
        self.iter().count()
    }

    pub fn get(&self, i: usize) -> &str {
        self.iter().nth(i).unwrap_or_default()
    }

    /// The indices of the first 24 words.
    pub fn look_up(&self, language: Language) -> Zeroizing<[u16; 24]> {
        let mut indices = Zeroizing::new([UNKNOWN; 24]);
        for (index, word) in indices.iter_mut().zip(self.iter()) {
            *index = language.find(word).unwrap_or(UNKNOWN);
        }
        indices
    }
}
