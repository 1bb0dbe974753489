//! The grammar of scripts (BIP-381 to 387). Nothing here recurses, so a text's nesting costs no stack.

use super::expression::{Cursor, Rule};
use super::shape::{Fragment, Function, Place, Shape};
use super::{Error, ParseError, path};
use crate::AddressType::{P2pkh, P2sh, P2shP2wpkh, P2tr, P2wpkh, P2wsh};
use crate::{Address, Coin};
use alloc::{vec, vec::Vec};
use fastk1_taproot::MAX_DEPTH;

const FUNCTIONS: [&str; 16] = [
    "pk",
    "pkh",
    "wpkh",
    "sh",
    "wsh",
    "multi",
    "sortedmulti",
    "tr",
    "multi_a",
    "sortedmulti_a",
    "rawtr",
    "combo",
    "addr",
    "raw",
    "musig",
    "sp",
];

/// What Miniscript (BIP-379) adds to those, but for its wrappers, which end in a colon.
const MINISCRIPT: [&str; 19] = [
    "0",
    "1",
    "pk_k",
    "pk_h",
    "older",
    "after",
    "sha256",
    "hash256",
    "ripemd160",
    "hash160",
    "andor",
    "and_v",
    "and_b",
    "and_n",
    "or_b",
    "or_c",
    "or_d",
    "or_i",
    "thresh",
];

impl Cursor<'_, '_> {
    /// Reads a whole descriptor.
    pub fn shape<'c>(&mut self, coin: &'c Coin) -> Result<Shape<'c>, ParseError> {
        let (shape, kind) = match self.function()? {
            "sp" => return Err(Error::SilentPayment.into()),
            "addr" => (Shape::Addr(Address::parse(coin, self.original_word()).map_err(Error::Coin)?), P2pkh),
            "raw" => (Shape::Raw(hex(self.original_word()).ok_or(Error::Hex)?), P2pkh),
            "combo" => (self.key(Rule::Legacy).map(|()| Shape::Combo)?, P2pkh),
            "rawtr" => (self.key(Rule::Taproot).map(|()| Shape::RawTr)?, P2tr),
            "tr" => {
                self.key(Rule::Taproot)?;
                (Shape::Tr(if self.eat(",") { self.tree()? } else { Vec::new() }), P2tr)
            }
            name => {
                let fragment = self.wrapped(name)?;
                let kind = match (fragment.place, fragment.function) {
                    (Place::Wsh | Place::ShWsh, _) => P2wsh,
                    (Place::Sh, Function::Wpkh) => P2shP2wpkh,
                    (Place::Sh, _) => P2sh,
                    (_, Function::Wpkh) => P2wpkh,
                    _ => P2pkh,
                };
                (Shape::Script(fragment), kind)
            }
        };
        self.expect(")")?;
        coin.check(kind).map_err(Error::Coin)?;
        Ok(shape)
    }

    /// Reads a function's name and its opening bracket.
    fn function(&mut self) -> Result<&'static str, Error> {
        let word = self.word();
        let is_called = self.eat("(");
        match FUNCTIONS.into_iter().find(|&name| name == word) {
            Some(name) if is_called => Ok(name),
            _ if MINISCRIPT.contains(&word)
                || word.contains(':') && (is_called || word.ends_with(['0', '1'])) =>
            {
                Err(Error::Miniscript)
            }
            _ => Err(Error::Unsupported),
        }
    }

    /// Reads a script with its `sh` and `wsh`, from the outermost function's opening bracket to before its closing.
    fn wrapped(&mut self, mut name: &'static str) -> Result<Fragment, ParseError> {
        let (mut place, mut wrappers) = (Place::Bare, 0);
        loop {
            place = match (place, name) {
                (Place::Bare, "sh") => Place::Sh,
                (Place::Bare, "wsh") => Place::Wsh,
                (Place::Sh, "wsh") => Place::ShWsh,
                _ => break,
            };
            (name, wrappers) = (self.function()?, wrappers + 1);
        }
        let fragment = self.arguments(name, place)?;
        (0..wrappers).try_for_each(|_| self.expect(")"))?;
        Ok(fragment)
    }

    /// Reads what stands between a function's brackets.
    fn arguments(&mut self, name: &'static str, place: Place) -> Result<Fragment, ParseError> {
        let (rule, most) = match place {
            Place::Bare if name != "wpkh" => (Rule::Legacy, 3),
            Place::Sh if name != "wpkh" => (Rule::Legacy, 20),
            Place::Tapscript => (Rule::Taproot, 999),
            _ => (Rule::Compressed, 20),
        };
        let first = self.keys.len();
        let function = match (name, place) {
            ("pk", _) => self.key(rule).map(|()| Function::Pk)?,
            ("pkh", _) => self.key(rule).map(|()| Function::Pkh)?,
            ("wpkh", Place::Bare | Place::Sh) => self.key(rule).map(|()| Function::Wpkh)?,
            ("multi" | "sortedmulti", Place::Bare | Place::Sh | Place::Wsh | Place::ShWsh)
            | ("multi_a" | "sortedmulti_a", Place::Tapscript) => {
                let threshold = path::number(self.word()).ok_or(Error::Threshold)? as usize;
                while self.eat(",") {
                    self.key(rule)?;
                }
                match self.keys.len() - first {
                    count if count > most => return Err(Error::TooManySigners(most).into()),
                    count if !(1..=count).contains(&threshold) => return Err(Error::Threshold.into()),
                    _ => Function::Multi { threshold, is_sorted: name.starts_with("sorted") },
                }
            }
            _ => return Err(Error::Misplaced(name).into()),
        };
        Ok(Fragment { place, function, keys: first..self.keys.len() })
    }

    /// Reads a tree as its leaves, from left to right, with their depths.
    fn tree(&mut self) -> Result<Vec<(u8, Fragment)>, ParseError> {
        // For each open brace, whether its comma has been read.
        let (mut open, mut leaves) = (Vec::new(), Vec::new());
        loop {
            while self.eat("{") {
                open.push(false);
                if open.len() > MAX_DEPTH {
                    return Err(Error::TooDeep.into());
                }
            }
            let name = self.function()?;
            leaves.push((open.len() as u8, self.arguments(name, Place::Tapscript)?));
            self.expect(")")?;
            while open.pop_if(|has_comma| *has_comma).is_some() {
                self.expect("}")?;
            }
            let Some(has_comma) = open.last_mut() else { return Ok(leaves) };
            *has_comma = true;
            self.expect(",")?;
        }
    }
}

fn hex(text: &str) -> Option<Vec<u8>> {
    let mut bytes = vec![0; text.len() / 2];
    base16ct::mixed::decode(text, &mut bytes).ok()?;
    Some(bytes).filter(|bytes| !bytes.is_empty())
}
