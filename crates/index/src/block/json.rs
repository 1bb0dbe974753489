//! Bitcoin Core's JSON for a block: `getblock HASH 3`, or `/rest/block/HASH.json`.

use super::{Block, Spent, Transaction};
use crate::hex::{Hex, Id};
use fastk1_tx::Output;
use serde::{Deserialize, Deserializer, de};
use serde_json::error::Category;

#[derive(Deserialize)]
struct Reply {
    hash: Id,
    height: u32,
    previousblockhash: Option<Id>,
    #[serde(rename = "nTx")]
    count: Option<usize>,
    tx: Vec<Tx>,
}

/// A reply as JSON-RPC wraps it.
#[derive(Deserialize)]
struct Envelope {
    result: Reply,
}

#[derive(Deserialize)]
#[serde(expecting = "a whole transaction, as `getblock HASH 3` gives")]
struct Tx {
    txid: Id,
    vin: Vec<Vin>,
    vout: Vec<Vout>,
}

#[derive(Deserialize)]
struct Vin {
    coinbase: Option<de::IgnoredAny>,
    txid: Option<Id>,
    vout: Option<u32>,
    #[serde(rename = "scriptSig")]
    script_sig: Option<Script>,
    #[serde(default)]
    txinwitness: Vec<Hex<Vec<u8>>>,
    prevout: Option<Prevout>,
}

#[derive(Deserialize)]
struct Vout {
    #[serde(deserialize_with = "satoshis")]
    value: u64,
    n: Option<usize>,
    #[serde(rename = "scriptPubKey")]
    script: Script,
}

#[derive(Deserialize)]
pub struct Prevout {
    #[serde(rename = "scriptPubKey")]
    pub script: Script,
}

#[derive(Deserialize)]
pub struct Script {
    pub hex: Hex<Vec<u8>>,
}

/// An amount in bitcoins. Every amount up to the supply has a double of its own, so rounding recovers it exactly.
fn satoshis<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    let bitcoins = f64::deserialize(deserializer)?;
    let satoshis = (bitcoins * 1e8).round();
    if (0.0..=21e6).contains(&bitcoins) && satoshis / 1e8 == bitcoins {
        Ok(satoshis as u64)
    } else {
        Err(de::Error::custom("a value is not from 0 to 21 million bitcoins, with at most 8 decimals"))
    }
}

/// The error, with its line and column.
pub fn describe(error: &serde_json::Error) -> String {
    match error.classify() {
        Category::Eof => format!("the JSON is cut short: {error}"),
        _ => format!("bad JSON: {error}"),
    }
}

pub fn parse(text: &str, spent: impl FnOnce() -> Result<Option<Spent>, String>) -> Result<Block, String> {
    let reply = serde_json::from_str::<Reply>(text).or_else(|error| match text.contains("\"result\"") {
        true => serde_json::from_str::<Envelope>(text).map(|envelope| envelope.result),
        false => Err(error),
    });
    let reply = reply.map_err(|error| describe(&error))?;
    if let Some(count) = reply.count.filter(|&count| count != reply.tx.len()) {
        return Err(format!("the block lists {} transactions, but its nTx is {count}", reply.tx.len()));
    }
    let is_coinbase = |tx: &Tx| matches!(&tx.vin[..], [vin] if vin.coinbase.is_some());
    let Some((_, txs)) = reply.tx.split_first().filter(|(first, _)| is_coinbase(first)) else {
        return Err("the block does not start with a coinbase transaction".into());
    };

    let place = |i: usize| format!("transaction {} ({})", i + 1, txs[i].txid);
    let read = |(i, tx)| transaction(tx).map_err(|cause| format!("{}: {cause}", place(i)));
    let transactions = txs.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
    let block = Block::new(reply.height, reply.hash.0, reply.previousblockhash.unwrap_or_default().0);

    let lacking = |(i, tx): (usize, &Tx)| Some((i, tx.vin.iter().position(|vin| vin.prevout.is_none())?));
    if let Some((i, input)) = txs.iter().enumerate().find_map(lacking) {
        let spent = spent()?.ok_or_else(|| {
            format!("input {input} of {} has no prevout (its spent output): use `getblock HASH 3`", place(i))
        })?;
        return block.with_rows(&transactions, &spent.scripts(&transactions)?);
    }
    let prevouts = txs.iter().flat_map(|tx| &tx.vin).flat_map(|vin| &vin.prevout);
    block.with_rows(&transactions, &Vec::from_iter(prevouts.map(|prevout| &prevout.script.hex.0[..])))
}

fn transaction(tx: &Tx) -> Result<Transaction<'_>, String> {
    let mut inputs = Vec::new();
    for (i, vin) in tx.vin.iter().enumerate() {
        let (Some(txid), Some(vout), Some(script_sig)) = (vin.txid, vin.vout, &vin.script_sig) else {
            return Err(format!("input {i} lacks its txid, vout or scriptSig"));
        };
        let outpoint =
            core::array::from_fn(|i| if i < 32 { txid.0[31 - i] } else { vout.to_le_bytes()[i - 32] });
        inputs.push((
            outpoint,
            &script_sig.hex.0[..],
            vin.txinwitness.iter().map(|item| &item.0[..]).collect(),
        ));
    }
    if let Some(i) = tx.vout.iter().enumerate().position(|(i, vout)| vout.n.is_some_and(|n| n != i)) {
        return Err(format!("output {i} is missing or out of order"));
    }
    if inputs.is_empty() || tx.vout.is_empty() {
        return Err("it has no inputs or no outputs".into());
    }
    let outputs = tx.vout.iter().map(|vout| Output::new(vout.value, &vout.script.hex.0)).collect();
    Ok(Transaction { txid: tx.txid, inputs, outputs })
}
