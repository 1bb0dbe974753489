//! Key expressions (BIP-380). A private key is turned into its public form as it is read, unless a hardened `*`
//! needs it.
//!
//! A `Key` goes on the heap with whatever the stack held in its unused bytes. So private keys are read only in
//! frames that are wiped before a `Key` is made.

use super::{Error, Redacted};
use crate::{Coin, PublicKey, Wif, XOnlyPublicKey};
use alloc::{boxed::Box, vec, vec::Vec};
use base16ct::HexDisplay;
use core::{fmt, ops::Range};
use fastk1_bip32::{ChildNumber, DerivationPath, Fingerprint, Xpriv, Xpub, internal::ascii};
use fastk1_keys::Parity;

#[derive(Clone, Debug)]
pub struct Key {
    origin: Option<(Fingerprint, Vec<ChildNumber>)>,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    Single(PublicKey, Form),
    /// `end` is `start` after the normal `steps`.
    Public {
        start: Xpub,
        steps: Vec<ChildNumber>,
        end: Xpub,
        is_ranged: bool,
    },
    HardenedRange(Box<Xpriv>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Compressed,
    Uncompressed,
    XOnly,
}

/// Unlike a path that a person types, a descriptor has one spelling, which its checksum covers.
fn step(text: &str) -> Result<ChildNumber, Error> {
    let digits = text.strip_suffix(['h', '\'']).unwrap_or(text);
    let index = digits.parse().ok().filter(|_| !digits.starts_with('+')).ok_or(Error::Step)?;
    if digits == text { ChildNumber::normal(index) } else { ChildNumber::hardened(index) }
        .map_err(|_| Error::Step)
}

fn origin(text: &str) -> Option<(Fingerprint, Vec<ChildNumber>)> {
    let (mut parts, mut fingerprint) = (text.split('/'), [0; 4]);
    base16ct::mixed::decode(parts.next().filter(|digits| digits.len() == 8)?, &mut fingerprint).ok()?;
    Some((fingerprint.into(), parts.map(step).collect::<Result<_, _>>().ok()?))
}

/// Every path that the steps stand for: one, or one for each choice in the only step like `<0;1>` (BIP-389).
fn paths(steps: &[&str]) -> Result<Vec<Vec<ChildNumber>>, Error> {
    let mut paths = vec![Vec::new()];
    for text in steps {
        if let Some(list) = text.strip_prefix('<').and_then(|text| text.strip_suffix('>')) {
            let choices = list.split(';').map(step).collect::<Result<Vec<_>, _>>()?;
            let repeats = |i| choices[..i].contains(&choices[i]);
            if paths.len() > 1 || !(2..=16).contains(&choices.len()) || (0..choices.len()).any(repeats) {
                return Err(Error::Step);
            }
            paths = choices.iter().map(|&choice| [&paths[0][..], &[choice]].concat()).collect();
        } else {
            let step = step(text)?;
            paths.iter_mut().for_each(|path| path.push(step));
        }
    }
    Ok(paths)
}

fn single(coin: &Coin, text: &str) -> Result<Source, Error> {
    if !ascii::all(text.as_bytes(), ascii::is_hex) {
        let (key, is_compressed) =
            Wif::parse(coin, text).map(|wif| (wif.secret_key().public_key(), wif.is_compressed()))?;
        return Ok(Source::Single(key, if is_compressed { Form::Compressed } else { Form::Uncompressed }));
    }
    let mut buffer = [0; 65];
    let bytes = base16ct::mixed::decode(text, &mut buffer).map_err(|_| Error::Key)?;
    let (key, form) = match (bytes.try_into(), bytes) {
        (Ok(x), _) => (XOnlyPublicKey::from_bytes(x).map(|key| key.public_key(Parity::Even)), Form::XOnly),
        (_, [2 | 3, ..]) => (PublicKey::from_bytes(bytes), Form::Compressed),
        (_, [4, ..]) => (PublicKey::from_bytes(bytes), Form::Uncompressed),
        _ => return Err(Error::Key),
    };
    Ok(Source::Single(key.map_err(|_| Error::Key)?, form))
}

/// The fingerprint of an extended private key, and the key at a path from it.
fn private(coin: &Coin, text: &str, path: &[ChildNumber]) -> Result<(Fingerprint, Box<Xpriv>), Error> {
    let master = coin.parse_xpriv(text)?.0;
    Ok((master.fingerprint(), Box::new(master.derive_relative(path)?)))
}

impl Key {
    /// The key for each of the expression's paths. `text` is a slice of the public form of `whole`.
    pub fn parse(coin: &Coin, whole: &Redacted<'_>, text: &str) -> Result<Vec<Self>, Error> {
        let (origin, text) = match text.split_once(']') {
            Some((inside, rest)) => {
                (Some(inside.strip_prefix('[').and_then(origin).ok_or(Error::Origin)?), rest)
            }
            None => (None, text),
        };
        let (key, steps) = text.split_at(text.find('/').unwrap_or(text.len()));
        let (key, mut steps) = (whole.original(key), Vec::from_iter(steps.split('/').skip(1)));
        // An extended key has 111 or 112 characters, and no other key has 67 to 129.
        if !(67..130).contains(&key.len()) {
            return if steps.is_empty() {
                Ok(vec![Key { origin, source: single(coin, key)? }])
            } else {
                Err(Error::Step)
            };
        }
        let wildcard = steps.pop_if(|last| matches!(*last, "*" | "*h" | "*'"));
        let (is_ranged, is_hardened) = (wildcard.is_some(), wildcard.is_some_and(|last| last != "*"));
        let (paths, mut keys) = (paths(&steps)?, Vec::new());
        for path in paths {
            let mut origin = origin.clone();
            let source = match coin.parse_xpub(key) {
                Err(fastk1_bip32::Error::NotPublic) => {
                    let last_hardened = path.iter().rposition(|step| step.is_hardened());
                    let (above, below) = path.split_at(if is_hardened {
                        path.len()
                    } else {
                        last_hardened.map_or(0, |i| i + 1)
                    });
                    let (master, key) = private(coin, key, above)?;
                    if !above.is_empty() {
                        origin.get_or_insert_with(|| (master, Vec::new())).1.extend(above);
                    }
                    if is_hardened {
                        Source::HardenedRange(key)
                    } else {
                        Source::public(key.xpub(), below, is_ranged)?
                    }
                }
                Ok(_) if is_hardened => return Err(fastk1_bip32::Error::NotPrivate.into()),
                parsed => Source::public(parsed?.0, &path, is_ranged)?,
            };
            keys.push(Key { origin, source });
        }
        Ok(keys)
    }

    pub fn ranged(
        master: Fingerprint,
        path: &DerivationPath,
        account: &Xpub,
        branch: u32,
    ) -> Result<Self, Error> {
        let source = Source::public(*account, &[ChildNumber::normal(branch)?], true)?;
        Ok(Key { origin: Some((master, path.to_vec())), source })
    }

    pub fn form(&self) -> Form {
        if let Source::Single(_, form) = self.source { form } else { Form::Compressed }
    }

    pub fn is_ranged(&self) -> bool {
        matches!(self.source, Source::Public { is_ranged: true, .. } | Source::HardenedRange(_))
    }

    /// The public key at each index.
    pub fn at(&self, indices: Range<u32>) -> Vec<Result<PublicKey, Error>> {
        let only = |key| {
            indices.clone().map(|index| if index == 0 { Ok(key) } else { Err(Error::NotRanged) }).collect()
        };
        match &self.source {
            Source::Single(key, _) => only(*key),
            Source::Public { end, is_ranged: false, .. } => only(end.public_key()),
            Source::Public { end, .. } => {
                end.children(indices).map(|child| Ok(child?.public_key())).collect()
            }
            Source::HardenedRange(key) => {
                key.hardened_children(indices).map(|child| Ok(child?.1.public_key())).collect()
            }
        }
    }

    pub fn write(&self, coin: &Coin, f: &mut impl fmt::Write) -> fmt::Result {
        if let Some((fingerprint, path)) = &self.origin {
            write!(f, "[{fingerprint}")?;
            path.iter().try_for_each(|step| write!(f, "/{step:#}"))?;
            f.write_char(']')?;
        }
        match &self.source {
            Source::Single(key, Form::Compressed) => write!(f, "{:x}", HexDisplay(&key.to_bytes())),
            Source::Single(key, Form::Uncompressed) => write!(f, "{:x}", HexDisplay(&key.to_uncompressed())),
            Source::Single(key, Form::XOnly) => write!(f, "{:x}", HexDisplay(&key.to_bytes()[1..])),
            Source::Public { start, steps, is_ranged, .. } => {
                write!(f, "{}", start.encode(&coin.key_format()))?;
                steps.iter().try_for_each(|step| write!(f, "/{step}"))?;
                f.write_str(if *is_ranged { "/*" } else { "" })
            }
            Source::HardenedRange(key) => write!(f, "{}/*h", key.xpub().encode(&coin.key_format())),
        }
    }
}

impl Source {
    fn public(start: Xpub, steps: &[ChildNumber], is_ranged: bool) -> Result<Self, Error> {
        Ok(Source::Public { start, steps: steps.into(), end: start.derive(steps)?, is_ranged })
    }
}
