//! The outputs that a block spends.

use super::Transaction;
use super::files::Contents;
use super::json::{Prevout, describe};
use crate::hex::Hex;
use serde::Deserialize;

/// Their scripts in the order of the inputs. Amounts play no part in a tweak.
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

impl Spent {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let parsed = Contents::of(bytes).and_then(|contents| match contents {
            Contents::Json(text) => Self::from_json(&text).map_err(|error| describe(&error)),
            Contents::Binary(bytes) => Self::from_binary(&bytes),
        });
        parsed.map_err(|cause| format!("bad spent outputs: {cause}"))
    }

    fn from_json(text: &str) -> serde_json::Result<Self> {
        if text.trim_start().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{')) {
            let utxos = serde_json::from_str::<Vec<Utxo>>(text)?.into_iter();
            return Ok(Spent {
                scripts: utxos.map(|utxo| utxo.txout.script_pubkey.0).collect(),
                counts: None,
            });
        }
        let lists: Vec<Vec<Prevout>> = serde_json::from_str(text)?;
        let counts = Some(lists.iter().map(Vec::len).collect());
        Ok(Spent {
            scripts: lists.into_iter().flatten().map(|prevout| prevout.script.hex.0).collect(),
            counts,
        })
    }

    /// A list of lists of outputs, in Bitcoin's serialisation.
    fn from_binary(mut bytes: &[u8]) -> Result<Self, String> {
        let (mut scripts, mut counts) = (Vec::new(), Vec::new());
        let mut read = || {
            for _ in 0..length(&mut bytes)? {
                let count = length(&mut bytes)?;
                for _ in 0..count {
                    bytes.split_off(..8)?;
                    let script = length(&mut bytes)?;
                    scripts.push(bytes.split_off(..script)?.to_vec());
                }
                counts.push(count);
            }
            Some(())
        };
        match read() {
            None => Err(format!("the data is cut short at transaction {}", counts.len())),
            Some(()) if !bytes.is_empty() => {
                Err(format!("{} bytes follow the last transaction", bytes.len()))
            }
            Some(()) => Ok(Spent { scripts, counts: Some(counts) }),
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

/// A CompactSize.
fn length(bytes: &mut &[u8]) -> Option<usize> {
    match *bytes.split_off_first()? {
        first @ 0..0xfd => Some(first.into()),
        first => {
            let digits = bytes.split_off(..2 << (first - 0xfd))?;
            digits.iter().rfold(0, |length, &digit| length << 8 | u64::from(digit)).try_into().ok()
        }
    }
}
