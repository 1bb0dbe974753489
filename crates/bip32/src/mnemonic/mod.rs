//! Mnemonics (BIP-39), on the word lists of the `bip39` crate, with the seed from the `pbkdf2` crate.
//!
//! The bits are packed here, because `bip39::Mnemonic` can only be made by code that branches on each bit of the
//! entropy.
//!
//! **Not constant-time:** finding a word or its index, the phrase's length, and Unicode normalisation. The checksum
//! and the 2,048 rounds of PBKDF2 are.

mod error;
mod language;
mod words;

pub use error::{Misspelt, MnemonicError};
pub use language::Language;

use crate::{SecretText, Seed};
use alloc::string::String;
use core::{fmt, str::FromStr};
use fastk1_ct::internal::batch_with_wiped_stack;
use unicode_normalization::UnicodeNormalization;
use words::Words;
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

/// 12 to 24 words with a valid checksum. It is wiped when dropped and never printed.
///
/// ```
/// use fastk1_bip32::{Mnemonic, Xpriv};
///
/// let mnemonic: Mnemonic = "Legal winner thank year wave sausage
///     worth useful legal winner thank yellow".parse()?;
/// let master = Xpriv::from_seed(mnemonic.to_seed("TREZOR").as_bytes())?;
/// assert_eq!(master.depth(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Mnemonic {
    /// The entropy, then its hash's first byte, then zeros. Each word is 11 bits of it.
    bits: [u8; 35],
    words: u8,
    language: Language,
}

/// The bytes of entropy in so many words.
fn entropy_length(words: usize) -> Result<usize, MnemonicError> {
    if matches!(words, 12 | 15 | 18 | 21 | 24) {
        Ok(words / 3 * 4)
    } else {
        Err(MnemonicError::WordCount(words))
    }
}

impl Mnemonic {
    /// A new mnemonic of 12, 15, 18, 21 or 24 words, from the start of 32 random bytes.
    pub fn generate(language: Language, words: usize, random: &[u8; 32]) -> Result<Self, MnemonicError> {
        Self::from_entropy(language, &random[..entropy_length(words)?])
    }

    /// The mnemonic of 16, 20, 24, 28 or 32 bytes.
    pub fn from_entropy(language: Language, entropy: &[u8]) -> Result<Self, MnemonicError> {
        if !matches!(entropy.len(), 16 | 20 | 24 | 28 | 32) {
            return Err(MnemonicError::EntropyLength(entropy.len()));
        }
        let mut mnemonic = Mnemonic { bits: [0; 35], words: (entropy.len() / 4 * 3) as u8, language };
        mnemonic.bits[..entropy.len()].copy_from_slice(entropy);
        mnemonic.bits[entropy.len()] = fastk1_hash::sha256(entropy)[0];
        Ok(mnemonic)
    }

    /// Reads words of one language. [`FromStr`] detects the language, and says what forms are taken.
    pub fn parse_in(language: Language, text: &str) -> Result<Self, MnemonicError> {
        batch_with_wiped_stack(|| Self::parse_among(&[language], text))
    }

    fn parse_among(languages: &[Language], text: &str) -> Result<Self, MnemonicError> {
        let words = Words::split(text)?;
        let length = entropy_length(words.len())?;
        // The error is that of the language in which the most words were found.
        let mut nearest = (0, MnemonicError::UnknownLanguage);
        for &language in languages {
            let indices = words.look_up(language);
            let indices = &indices[..words.len()];
            let found = indices.iter().filter(|index| **index != words::UNKNOWN).count();
            let error = match indices.iter().position(|index| *index == words::UNKNOWN) {
                Some(i) => {
                    MnemonicError::UnknownWord { place: i + 1, language, word: Misspelt::new(words.get(i)) }
                }
                None => match Self::from_indices(language, indices, length) {
                    Some(mnemonic) => return Ok(mnemonic),
                    None => MnemonicError::Checksum,
                },
            };
            // With fewer than half, the text may be some other secret, and no word of it is repeated.
            if found > nearest.0 && 2 * found >= words.len() {
                nearest = (found, error);
            }
        }
        Err(nearest.1)
    }

    /// `None` if the checksum is wrong.
    fn from_indices(language: Language, indices: &[u16], length: usize) -> Option<Self> {
        let mut bits = Zeroizing::new([0; 35]);
        for (i, &index) in indices.iter().enumerate() {
            let window = (u32::from(index) << (21 - 11 * i % 8)).to_be_bytes();
            bits[11 * i / 8..].iter_mut().zip(window).for_each(|(byte, part)| *byte |= part);
        }
        let mnemonic = Self::from_entropy(language, &bits[..length]).ok()?;
        (mnemonic.index(indices.len() - 1) == indices[indices.len() - 1]).then_some(mnemonic)
    }

    fn index(&self, word: usize) -> u16 {
        let window = u32::from_be_bytes(core::array::from_fn(|i| self.bits[11 * word / 8 + i]));
        (window >> (21 - 11 * word % 8)) as u16 & 0x7ff
    }

    /// The language.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The bytes that the words stand for.
    pub fn entropy(&self) -> &[u8] {
        &self.bits[..usize::from(self.words) / 3 * 4]
    }

    /// The words, in NFKD.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &'static str> {
        (0..self.words.into()).map(|i| self.language.word(self.index(i)))
    }

    /// The words in NFKD, with one space between them.
    pub fn phrase(&self) -> SecretText {
        SecretText::written(|text| {
            let spaced = self.words().flat_map(|word| [" ", word]).skip(1);
            spaced.fold(0, |length, part| {
                text[length..][..part.len()].copy_from_slice(part.as_bytes());
                length + part.len()
            })
        })
    }

    /// The seed, for [`Xpriv::from_seed`](crate::Xpriv::from_seed). The passphrase is put in NFKD and otherwise
    /// taken as it is: its spaces and capitals count, and every passphrase gives a valid wallet.
    pub fn to_seed(&self, passphrase: &str) -> Seed {
        let characters = || "mnemonic".chars().chain(passphrase.nfkd());
        // A string that grew would leave its old contents behind.
        let mut salt = Zeroizing::new(String::with_capacity(characters().map(char::len_utf8).sum()));
        characters().for_each(|character| salt.push(character));
        // The deeper wipe, since the phrase and several states of HMAC are on the stack at once.
        batch_with_wiped_stack(|| {
            let (phrase, mut seed) = (self.phrase(), Seed([0; 64]));
            let phrase = phrase.as_str().as_bytes();
            pbkdf2::pbkdf2::<hmac::Hmac<sha2::Sha512>>(phrase, salt.as_bytes(), 2048, &mut seed.0)
                .expect("HMAC takes a key of any length");
            seed
        })
    }
}

/// Reads words as people type them, and detects their language.
///
/// Capitals, either Unicode form, missing accents, any white space or punctuation between the words, numbers
/// before them and a byte-order mark make no difference. Words that are valid in two languages are read in the first
/// of [`Language::ALL`]; the seed is the same in both.
impl FromStr for Mnemonic {
    type Err = MnemonicError;

    fn from_str(text: &str) -> Result<Self, MnemonicError> {
        batch_with_wiped_stack(|| Self::parse_among(Language::ALL, text))
    }
}

impl Drop for Mnemonic {
    fn drop(&mut self) {
        self.bits.zeroize();
    }
}

impl ZeroizeOnDrop for Mnemonic {}

impl fmt::Debug for Mnemonic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mnemonic").finish_non_exhaustive()
    }
}
