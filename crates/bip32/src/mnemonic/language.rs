//! The ten word lists.

use core::fmt;

/// A word list of BIP-39. Its number is its code in BIP-85.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Language {
    #[default]
    English = 0,
    Japanese = 1,
    Korean = 2,
    Spanish = 3,
    SimplifiedChinese = 4,
    TraditionalChinese = 5,
    French = 6,
    Italian = 7,
    Czech = 8,
    Portuguese = 9,
}

impl Language {
    /// Every language, in the order of their numbers.
    pub const ALL: &[Self] = &[
        Self::English,
        Self::Japanese,
        Self::Korean,
        Self::Spanish,
        Self::SimplifiedChinese,
        Self::TraditionalChinese,
        Self::French,
        Self::Italian,
        Self::Czech,
        Self::Portuguese,
    ];

    fn name_and_list(self) -> (&'static str, bip39::Language) {
        use bip39::Language as List;
        match self {
            Self::English => ("English", List::English),
            Self::Japanese => ("Japanese", List::Japanese),
            Self::Korean => ("Korean", List::Korean),
            Self::Spanish => ("Spanish", List::Spanish),
            Self::SimplifiedChinese => ("Simplified Chinese", List::SimplifiedChinese),
            Self::TraditionalChinese => ("Traditional Chinese", List::TraditionalChinese),
            Self::French => ("French", List::French),
            Self::Italian => ("Italian", List::Italian),
            Self::Czech => ("Czech", List::Czech),
            Self::Portuguese => ("Portuguese", List::Portuguese),
        }
    }

    /// The words, in lower case and NFKD.
    pub(super) fn list(self) -> &'static [&'static str; 2048] {
        self.name_and_list().1.word_list()
    }

    /// Whether its words have accents. No two of them differ in those alone, so they may be left out.
    pub(super) fn has_accents(self) -> bool {
        matches!(self, Self::Spanish | Self::French)
    }

    /// Whether it is in Latin letters. The first four then tell its words apart, even without their accents.
    pub(super) fn is_latin(self) -> bool {
        !matches!(self, Self::Japanese | Self::Korean | Self::SimplifiedChinese | Self::TraditionalChinese)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name_and_list().0)
    }
}
