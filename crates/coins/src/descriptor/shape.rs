//! A descriptor without its keys, and the scripts that keys make of it.

use super::key::{Form, Key};
use crate::script::{self, CHECKSIG, NUMBERS, Script};
use crate::{Address, PublicKey};
use alloc::{vec, vec::Vec};
use core::ops::Range;
use fastk1_hash::hash160;

const NUMEQUAL: u8 = 0x9c;
const CHECKMULTISIG: u8 = 0xae;
const CHECKSIGADD: u8 = 0xba;

/// The key of `Combo`, `Tr` and `RawTr` is the descriptor's first.
#[derive(Clone, Debug)]
pub enum Shape<'c> {
    Script(Fragment),
    Combo,
    /// The leaves from left to right, with their depths.
    Tr(Vec<(u8, Fragment)>),
    RawTr,
    Raw(Vec<u8>),
    Addr(Address<'c>),
}

/// A script that is made of keys.
#[derive(Clone, Debug)]
pub struct Fragment {
    pub place: Place,
    pub function: Function,
    /// Which of the descriptor's keys it has.
    pub keys: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Bare,
    Sh,
    Wsh,
    ShWsh,
    Tapscript,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Pk,
    Pkh,
    Wpkh,
    Multi { threshold: usize, is_sorted: bool },
}

impl Fragment {
    /// A script of the descriptor's first key.
    pub const fn of_first(place: Place, function: Function) -> Self {
        Fragment { place, function, keys: 0..1 }
    }

    /// The script, before any `sh` or `wsh`. `row` has the value of each of the descriptor's `keys`.
    pub fn script(&self, keys: &[Key], row: &[PublicKey]) -> Vec<u8> {
        let is_tapscript = self.place == Place::Tapscript;
        let form = |i: usize| if is_tapscript { Form::XOnly } else { keys[i].form() };
        let mut keys = Vec::from_iter(self.keys.clone().map(|i| form(i).bytes(&row[i])));
        let threshold = match self.function {
            Function::Pk => return Script::around((&[], &[CHECKSIG]), &keys[0]).to_vec(),
            Function::Pkh => return Script::around(script::P2PKH, &hash160(&keys[0])).to_vec(),
            Function::Wpkh => return Script::witness(0, &hash160(&keys[0])).to_vec(),
            Function::Multi { threshold, is_sorted } => {
                if is_sorted {
                    keys.sort_unstable();
                }
                number(threshold)
            }
        };
        let mut pushes = Vec::new();
        for (i, key) in keys.iter().enumerate() {
            pushes.push(key.len() as u8);
            pushes.extend(key);
            pushes.extend(is_tapscript.then_some(if i == 0 { CHECKSIG } else { CHECKSIGADD }));
        }
        if is_tapscript {
            [pushes, threshold, vec![NUMEQUAL]].concat()
        } else {
            [threshold, pushes, number(keys.len()), vec![CHECKMULTISIG]].concat()
        }
    }
}

/// The shortest push of a number from 1 to 999.
fn number(number: usize) -> Vec<u8> {
    match number {
        ..=16 => vec![NUMBERS + number as u8],
        17..128 => vec![1, number as u8],
        _ => vec![2, number as u8, (number >> 8) as u8],
    }
}
