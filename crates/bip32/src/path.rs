//! Child numbers and paths, read as people type them.

use crate::Error;
use core::hash::{Hash, Hasher};
use core::{fmt, ops::Deref, str::FromStr};

const HARDENED: u32 = 1 << 31;

/// What marks a hardened step. Phones and word processors turn an apostrophe into one of the last four.
const MARKS: [char; 7] = ['\'', 'h', 'H', '\u{2019}', '\u{2018}', '\u{2032}', '\u{2bc}'];

/// White space, or an invisible mark that editors and clipboards add.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The text without the blanks around it.
pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// One step of a path: an index below 2³¹, hardened or not. As a `u32`, hardening is the top bit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChildNumber(u32);

impl ChildNumber {
    /// The step that a public key can take too.
    pub const fn normal(index: u32) -> Result<Self, Error> {
        if index < HARDENED { Ok(ChildNumber(index)) } else { Err(Error::IndexTooLarge(index)) }
    }

    /// The step that needs the private key.
    pub const fn hardened(index: u32) -> Result<Self, Error> {
        if index < HARDENED { Ok(ChildNumber(index | HARDENED)) } else { Err(Error::IndexTooLarge(index)) }
    }

    /// The index, below 2³¹.
    pub const fn index(self) -> u32 {
        self.0 & !HARDENED
    }

    /// Whether the step needs the private key.
    pub const fn is_hardened(self) -> bool {
        self.0 >= HARDENED
    }

    fn parse(text: &str) -> Option<Self> {
        let unmarked = text.strip_suffix(MARKS);
        let digits = trim(unmarked.unwrap_or(text));
        let index = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
        if unmarked.is_some() { Self::hardened(index) } else { Self::normal(index) }.ok()
    }
}

impl From<u32> for ChildNumber {
    fn from(number: u32) -> Self {
        ChildNumber(number)
    }
}

impl From<ChildNumber> for u32 {
    fn from(number: ChildNumber) -> u32 {
        number.0
    }
}

/// The first step of an account's path, which says what addresses its keys have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Purpose {
    /// P2PKH, and the addresses of coins without scripts.
    Bip44 = 44,
    /// P2WPKH nested in P2SH.
    Bip49 = 49,
    /// P2WPKH.
    Bip84 = 84,
    /// Taproot, with one key.
    Bip86 = 86,
}

/// Up to 255 steps. It dereferences to a slice of them.
///
/// Its text may mark hardened steps with `'`, `’`, `h` or `H`, and have spaces, no `m/` or a trailing slash.
#[derive(Clone)]
pub struct DerivationPath {
    steps: [ChildNumber; 255],
    length: u8,
}

impl DerivationPath {
    /// `m`, the path of no steps.
    pub const MASTER: Self = DerivationPath { steps: [ChildNumber(0); 255], length: 0 };

    /// The path of these steps.
    pub fn new(steps: &[ChildNumber]) -> Result<Self, Error> {
        let mut path = Self::MASTER;
        steps.iter().try_for_each(|&step| path.push(step)).map(|()| path)
    }

    /// `m/purpose'/coin_type'/account'`.
    pub fn account(purpose: Purpose, coin_type: u32, account: u32) -> Result<Self, Error> {
        let [purpose, coin_type, account] = [purpose as u32, coin_type, account].map(ChildNumber::hardened);
        Self::new(&[purpose?, coin_type?, account?])
    }

    /// Adds a step.
    pub fn push(&mut self, step: ChildNumber) -> Result<(), Error> {
        *self.steps.get_mut(usize::from(self.length)).ok_or(Error::DepthOverflow)? = step;
        self.length += 1;
        Ok(())
    }

    /// The purpose that the first step names, if it names one.
    pub fn purpose(&self) -> Option<Purpose> {
        let first = self.first()?.0;
        let purposes = [Purpose::Bip44, Purpose::Bip49, Purpose::Bip84, Purpose::Bip86];
        purposes.into_iter().find(|&purpose| first == purpose as u32 | HARDENED)
    }

    /// The coin type (SLIP-44) in the second step, if the first is a purpose that puts one there: that of BIP-44, 48,
    /// 49, 84, 86, 87 or 352. Such a path starts from a master key.
    pub fn coin_type(&self) -> Option<u32> {
        coin_type(self)
    }
}

pub fn coin_type(path: &[ChildNumber]) -> Option<u32> {
    let [purpose, coin_type] = path.first_chunk()?.map(|step| step.0.checked_sub(HARDENED));
    coin_type.filter(|_| matches!(purpose, Some(44 | 48 | 49 | 84 | 86 | 87 | 352)))
}

/// Refuses a path that starts from a master key, for a key at another depth.
pub fn check_start(depth: u8, path: &[ChildNumber]) -> Result<(), Error> {
    if depth > 0 && coin_type(path).is_some() { Err(Error::WholePath(depth)) } else { Ok(()) }
}

impl FromStr for DerivationPath {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = trim(text);
        if text.is_empty() {
            return Err(Error::EmptyPath);
        }
        let mut steps = text.strip_suffix('/').unwrap_or(text).split('/').map(trim).peekable();
        steps.next_if(|first| matches!(*first, "m" | "M" | ""));
        let mut path = Self::MASTER;
        for (i, step) in steps.enumerate() {
            path.push(ChildNumber::parse(step).ok_or(Error::PathStep(i + 1))?)?;
        }
        Ok(path)
    }
}

impl Deref for DerivationPath {
    type Target = [ChildNumber];

    fn deref(&self) -> &[ChildNumber] {
        &self.steps[..usize::from(self.length)]
    }
}

impl PartialEq for DerivationPath {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for DerivationPath {}

impl Hash for DerivationPath {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

/// Marks a hardened step with `'`, or with `h` in the alternate form `{:#}`.
impl fmt::Display for ChildNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = if f.alternate() { "h" } else { "'" };
        write!(f, "{}{}", self.index(), if self.is_hardened() { mark } else { "" })
    }
}

impl fmt::Display for DerivationPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("m")?;
        self.iter().try_for_each(|step| f.write_str("/").and_then(|()| fmt::Display::fmt(step, f)))
    }
}

impl fmt::Debug for ChildNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl fmt::Debug for DerivationPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}
