//! A made-up chain with planted payments, as two indexes and in memory.

use crate::{Result, in_parallel};
use fastk1_hash::sha256;
use fastk1_index::bip352::{
    EligibleInputs, InputKey, Network, PublicKey, Scanner, SecretKey, Sender, frigate,
};
use fastk1_index::{Block, Coin, Layout, Writer};
use std::ops::Range;
use std::path::Path;

const ROWS_PER_BLOCK: usize = 1024;
const BLOCKS_PER_FILE: usize = 256;

/// The labels that a planted transaction pays, in turn. The wallet hands out labels 1 and 2, and 0 is its change.
const PLANTS: [&[Option<u32>]; 4] =
    [&[None], &[Some(1)], &[None, Some(2), None, Some(0)], &[Some(2), Some(2)]];

/// A payment, with its txid and its output in hex.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Paid {
    pub txid: String,
    pub output: String,
    pub label: Option<u32>,
}

impl Paid {
    pub fn new(row: usize, output: &[u8; 32], label: Option<u32>) -> Self {
        Paid { txid: hex(&hash("txid", row)), output: hex(output), label }
    }
}

pub fn hash(purpose: &str, number: usize) -> [u8; 32] {
    sha256(&[purpose.as_bytes(), &(number as u64).to_le_bytes()].concat())
}

pub fn key(purpose: &str, number: usize) -> SecretKey {
    SecretKey::from_bytes(&hash(purpose, number)).expect("a hash is a key")
}

pub fn hex(bytes: &[u8]) -> String {
    base16ct::lower::encode_string(bytes)
}

/// A block's rows in both layouts: what the library is given.
#[derive(Default)]
pub struct Rows {
    /// The number of the first among all rows.
    pub first: usize,
    pub tweaks: Vec<[u8; 33]>,
    pub outputs: Vec<[u8; 32]>,
    pub frigate_tweaks: Vec<[u8; 64]>,
    pub prefixes: Vec<[u8; 8]>,
    pub spans: Vec<Range<usize>>,
    pub paid: Vec<Paid>,
}

/// Writes `index` and `frigate` into the folder. There are some hundreds of payments at most.
pub fn generate(count: usize, scanner: &Scanner, folder: &Path, threads: usize) -> Result<Vec<Rows>> {
    let (mut memory, heights) = (Vec::new(), Vec::from_iter(0..count.div_ceil(ROWS_PER_BLOCK)));
    for heights in heights.chunks(BLOCKS_PER_FILE) {
        let made = in_parallel(heights, threads, |&height| block(height, count, scanner));
        let (blocks, rows): (Vec<_>, Vec<_>) = made.into_iter().collect::<Result<_>>()?;
        let write = |&(name, layout): &(&str, Layout)| {
            Writer::open(folder.join(name), None, Some(layout))?.add(blocks.clone()).map(drop)
        };
        let layouts = [("index", Layout::Full), ("frigate", Layout::Frigate)];
        in_parallel(&layouts, threads, write).into_iter().try_for_each(|outcome| outcome)?;
        memory.extend(rows);
    }
    Ok(memory)
}

fn block(height: usize, count: usize, scanner: &Scanner) -> Result<(Block, Rows)> {
    let (first, spacing) = (height * ROWS_PER_BLOCK, (count / 200).max(97));
    let numbers = first..count.min(first + ROWS_PER_BLOCK);
    let tweaks = SecretKey::public_key_batch(&Vec::from_iter(numbers.clone().map(|row| key("tweak", row))));
    let mut block = Block::new(800_000 + height as u32, hash("block", height + 1), hash("block", height));
    let mut rows = Rows { first, ..Rows::default() };
    for (row, mut tweak) in numbers.zip(tweaks) {
        let mut outputs = Vec::from_iter((0..=row % 2).map(|i| hash("x", 2 * row + i)));
        if row % spacing == 0 || row == count - 1 {
            let labels = PLANTS[row / spacing % PLANTS.len()];
            let keys;
            (tweak, keys) = pay(scanner, row, labels)?;
            rows.paid.extend(keys.iter().zip(labels).rev().map(|(key, &label)| Paid::new(row, key, label)));
            outputs.extend(keys.iter().rev());
        }
        let coins = (0..).zip(&outputs).map(|(vout, &key)| Coin { vout, amount: 546 + row as u64, key });
        block.push(hash("txid", row), &tweak, &Vec::from_iter(coins));
        rows.tweaks.push(tweak.to_bytes());
        rows.frigate_tweaks.push(frigate::from_sec1(&tweak.to_uncompressed()));
        rows.spans.push(rows.outputs.len()..rows.outputs.len() + outputs.len());
        rows.prefixes.extend(outputs.iter().map(|key| key.as_chunks().0[0]));
        rows.outputs.extend(outputs);
    }
    Ok((block, rows))
}

/// The tweak and the outputs of a transaction that pays these labels.
fn pay(scanner: &Scanner, row: usize, labels: &[Option<u32>]) -> Result<(PublicKey, Vec<[u8; 32]>)> {
    let (outpoint, input) = ([row as u8; 36], key("input", row));
    let address = |label: &Option<u32>| match *label {
        None => Ok(scanner.address(Network::Mainnet)),
        Some(m) => scanner.labelled_address(Network::Mainnet, m),
    };
    let addresses = labels.iter().map(address).collect::<std::result::Result<Vec<_>, _>>()?;
    let outputs = Sender::new([(outpoint, InputKey::Compressed(&input))])?.outputs(&addresses)?;
    let tweak = EligibleInputs::from_keys(outpoint, vec![input.public_key().to_bytes()]).tweak()?;
    Ok((tweak, outputs.iter().map(|key| key.to_bytes()).collect()))
}
