//! What stands around a key: its origin before it, and its steps after it (BIP-380 and 389).

use super::{Error, MAX_PATHS};
use alloc::vec::Vec;
use core::fmt;
use fastk1_bip32::{ChildNumber, DerivationPath, Fingerprint};

/// Where a key comes from. `Display` writes `[d34db33f/84h/0h/0h]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    /// The fingerprint of the key at which the path starts.
    pub fingerprint: Fingerprint,
    /// The steps from that key.
    pub path: Vec<ChildNumber>,
}

impl Origin {
    /// Reads what stands between the brackets.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (mut parts, mut fingerprint) = (text.split('/'), [0; 4]);
        base16ct::mixed::decode(parts.next().filter(|digits| digits.len() == 8)?, &mut fingerprint).ok()?;
        Some(Origin {
            fingerprint: fingerprint.into(),
            path: parts.map(step).collect::<Result<_, _>>().ok()?,
        })
    }

    /// The origin of the key at which a path starts.
    pub(super) fn root(fingerprint: Fingerprint) -> Self {
        Origin { fingerprint, path: Vec::new() }
    }

    pub(super) fn then(mut self, steps: &[ChildNumber]) -> Self {
        self.path.extend(steps);
        self
    }
}

impl From<(Fingerprint, &DerivationPath)> for Origin {
    fn from((fingerprint, path): (Fingerprint, &DerivationPath)) -> Self {
        Self::root(fingerprint).then(path)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}", self.fingerprint)?;
        self.path.iter().try_for_each(|step| write!(f, "/{step:#}"))?;
        f.write_str("]")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wildcard {
    Normal,
    Hardened,
}

/// The steps after a key, as they are written.
pub struct Steps {
    /// The choices at each step. At most one step has several.
    pub choices: Vec<Vec<ChildNumber>>,
    pub wildcard: Option<Wildcard>,
}

impl Steps {
    /// Reads nothing, or a text such as `/1h/<0;1>/*`.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let (text, wildcard) = match text.rsplit_once('/') {
            Some((rest, "*")) => (rest, Some(Wildcard::Normal)),
            Some((rest, "*h" | "*'")) => (rest, Some(Wildcard::Hardened)),
            _ => (text, None),
        };
        let mut parts = text.split('/');
        if parts.next() != Some("") {
            return Err(Error::Step);
        }
        // No key is deeper, and so a long text takes little memory.
        if parts.clone().count() > usize::from(u8::MAX) {
            return Err(fastk1_bip32::Error::DepthOverflow.into());
        }
        let choices = parts.map(choices).collect::<Result<Vec<_>, _>>()?;
        if choices.iter().filter(|step| step.len() > 1).count() > 1 {
            return Err(Error::Step);
        }
        Ok(Steps { choices, wildcard })
    }

    pub fn is_empty(&self) -> bool {
        self.choices.is_empty() && self.wildcard.is_none()
    }

    #[cfg(feature = "experimental")]
    pub fn is_hardened(&self) -> bool {
        self.wildcard == Some(Wildcard::Hardened)
            || self.choices.iter().flatten().any(|step| step.is_hardened())
    }

    /// How many paths the steps stand for.
    pub fn branches(&self) -> usize {
        self.choices.iter().map(Vec::len).product()
    }

    pub fn of_branch(&self, branch: usize) -> Vec<ChildNumber> {
        self.choices.iter().map(|step| step[if step.len() > 1 { branch } else { 0 }]).collect()
    }
}

/// One step, or those in a list such as `<0;1>`.
fn choices(text: &str) -> Result<Vec<ChildNumber>, Error> {
    let Some(list) = text.strip_prefix('<').and_then(|text| text.strip_suffix('>')) else {
        return Ok([step(text)?].into());
    };
    let choices = list.split(';').map(step).collect::<Result<Vec<_>, _>>()?;
    match choices.len() {
        count if count > MAX_PATHS => Err(Error::TooManyPaths),
        count if count < 2 || (0..count).any(|i| choices[..i].contains(&choices[i])) => Err(Error::Step),
        _ => Ok(choices),
    }
}

/// Unlike a path that a person types, a descriptor has one spelling, which its checksum covers.
fn step(text: &str) -> Result<ChildNumber, Error> {
    let digits = text.strip_suffix(['h', '\'']).unwrap_or(text);
    let index = number(digits).ok_or(Error::Step)?;
    if digits == text { ChildNumber::normal(index) } else { ChildNumber::hardened(index) }
        .map_err(|_| Error::Step)
}

/// Digits, without a sign.
pub fn number(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}
