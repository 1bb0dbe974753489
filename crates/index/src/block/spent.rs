//! The outputs that a block spends.

use super::Transaction;
use super::files::Contents;
use super::json::{Prevout, describe};
use crate::hex::Hex;
use fastk1_hash::sha256;
use serde::Deserialize;
use std::io::{self, Read};

/// Their scripts in the order of the inputs, each as [`shorten`] gives it. Amounts play no part in a tweak.
pub struct Spent {
    scripts: Vec<Vec<u8>>,
    /// How many each transaction has, the coinbase included, where the format says so.
    counts: Option<Vec<usize>>,
}

/// An entry of the flat list that Floresta keeps.
#[derive(Deserialize)]
struct Utxo {
    txout: Txout,
}

#[derive(Deserialize)]
struct Txout {
    script_pubkey: Hex<Vec<u8>>,
}

/// The script, or a stand-in if it is too long to be of any kind that BIP-352 or a check reads. A valid block can spend
/// 24,000 scripts of 10,000 bytes.
pub fn shorten(script: &[u8]) -> Vec<u8> {
    if script.len() < 64 { script.into() } else { [[0xff; 32], sha256(script)].concat() }
}

impl Spent {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        match Contents::of(bytes).map_err(bad)? {
            Contents::Json(text) => Self::from_json(&text).map_err(|error| bad(describe(&error))),
            Contents::Binary(bytes) => Self::read_binary(&mut &*bytes),
        }
    }

    pub(super) fn from_scripts<'a>(scripts: impl Iterator<Item = &'a Hex<Vec<u8>>>) -> Self {
        Spent { scripts: scripts.map(|script| shorten(&script.0)).collect(), counts: None }
    }

    fn from_json(text: &str) -> serde_json::Result<Self> {
        if text.trim_start().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{')) {
            let utxos: Vec<Utxo> = serde_json::from_str(text)?;
            return Ok(Self::from_scripts(utxos.iter().map(|utxo| &utxo.txout.script_pubkey)));
        }
        let lists: Vec<Vec<Prevout>> = serde_json::from_str(text)?;
        let counts = Some(lists.iter().map(Vec::len).collect());
        Ok(Spent { counts, ..Self::from_scripts(lists.iter().flatten().map(|prevout| &prevout.script.hex)) })
    }

    /// A list of lists of outputs, in Bitcoin's serialisation.
    pub fn read_binary(input: &mut dyn Read) -> Result<Self, String> {
        let (mut scripts, mut counts, mut script) = (Vec::new(), Vec::new(), Vec::new());
        let mut read = || {
            for _ in 0..length(input)? {
                let count = length(input)?;
                for _ in 0..count {
                    input.read_exact(&mut [0; 8])?;
                    let size = length(input)?;
                    script.clear();
                    if (input.take(size).read_to_end(&mut script)? as u64) < size {
                        return Err(io::ErrorKind::UnexpectedEof.into());
                    }
                    scripts.push(shorten(&script));
                }
                counts.push(count as usize);
            }
            io::copy(input, &mut io::sink())
        };
        match read() {
            Ok(0) => Ok(Spent { scripts, counts: Some(counts) }),
            Ok(extra) => Err(bad(format!("{extra} bytes follow the last transaction"))),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                Err(bad(format!("the data is cut short at transaction {}", counts.len())))
            }
            Err(error) => Err(error.to_string()),
        }
    }

    /// One script for each input of these transactions, which follow the coinbase.
    pub(super) fn scripts(&self, transactions: &[Transaction<'_>]) -> Result<Vec<&[u8]>, String> {
        let mismatch = |cause| Err(format!("the spent outputs do not match the block: {cause}"));
        if let Some(counts) = &self.counts {
            if counts.len() != transactions.len() + 1 {
                let (listed, total) = (counts.len(), transactions.len() + 1);
                return mismatch(format!("they are for {listed} transactions, and it has {total}"));
            }
            let inputs = [0].into_iter().chain(transactions.iter().map(|tx| tx.inputs.len()));
            for (number, (inputs, &listed)) in inputs.zip(counts).enumerate() {
                if inputs != listed {
                    return mismatch(format!("transaction {number} spends {inputs} outputs, not {listed}"));
                }
            }
        }
        let inputs: usize = transactions.iter().map(|tx| tx.inputs.len()).sum();
        if inputs != self.scripts.len() {
            return mismatch(format!("there are {}, and it has {inputs} inputs", self.scripts.len()));
        }
        Ok(self.scripts.iter().map(Vec::as_slice).collect())
    }
}

fn bad(cause: String) -> String {
    format!("bad spent outputs: {cause}")
}

/// A CompactSize, from a stream that is too long to hold. `fastk1-tx` reads those in memory.
fn length(input: &mut dyn Read) -> io::Result<u64> {
    let mut digits = [0; 8];
    input.read_exact(&mut digits[..1])?;
    if let first @ 0xfd.. = digits[0] {
        input.read_exact(&mut digits[..2 << (first - 0xfd)])?;
    }
    Ok(u64::from_le_bytes(digits))
}
