//! Generates an index with planted payments, scans it with the library and as `fastk1 sp scan` does, checks that
//! both find exactly those payments, and prints their rates.
//!
//!     cargo run --release -p fastk1-index --example planted -- ROWS [THREADS [FOLDER]]
//!
//! A FOLDER is kept, with the index, the scan's lines and the wallet's keys. Memory is about 120 bytes a row.

use fastk1_hash::sha256;
use fastk1_index::bip352::{EligibleInputs, InputKey, Network, PublicKey, Row, Scanner, SecretKey, Sender};
use fastk1_index::{Block, Coin, Destination, Index, Scan, Writer};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;
use std::{env, fs, thread};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A txid and an output, in hex, and a label.
type Paid = (String, String, Option<u32>);

const ROWS_PER_BLOCK: usize = 1024;
const BLOCKS_PER_FILE: usize = 256;

/// The labels that a planted transaction pays, in turn. The wallet hands out labels 1 and 2, and 0 is its change.
const PLANTS: [&[Option<u32>]; 4] =
    [&[None], &[Some(1)], &[None, Some(2), None, Some(0)], &[Some(2), Some(2)]];

fn hash(purpose: &str, number: usize) -> [u8; 32] {
    sha256(&[purpose.as_bytes(), &(number as u64).to_le_bytes()].concat())
}

fn key(purpose: &str, number: usize) -> SecretKey {
    SecretKey::from_bytes(&hash(purpose, number)).expect("a hash is a key")
}

fn hex(bytes: &[u8]) -> String {
    base16ct::lower::encode_string(bytes)
}

/// A block's rows in memory: what the library is given.
#[derive(Default)]
struct Rows {
    tweaks: Vec<[u8; 33]>,
    outputs: Vec<[u8; 32]>,
    ends: Vec<usize>,
}

/// Writes the index, and gives its rows and the payments among them, of which there are some hundreds at most.
fn generate(count: usize, scanner: &Scanner, path: &Path) -> Result<(Vec<Rows>, Vec<Paid>)> {
    let (mut writer, mut blocks) = (Writer::open(path, None, None)?, Vec::new());
    let (mut memory, mut paid, spacing) = (Vec::new(), Vec::new(), (count / 200).max(97));
    for (height, first) in (0..count).step_by(ROWS_PER_BLOCK).enumerate() {
        let numbers = first..count.min(first + ROWS_PER_BLOCK);
        let tweaks =
            SecretKey::public_key_batch(&Vec::from_iter(numbers.clone().map(|row| key("tweak", row))));
        let mut block = Block::new(800_000 + height as u32, hash("block", height + 1), hash("block", height));
        let mut rows = Rows::default();
        for (row, mut tweak) in numbers.zip(tweaks) {
            let (txid, mut outputs) =
                (hash("txid", row), Vec::from_iter((0..=row % 2).map(|i| hash("x", 2 * row + i))));
            if row % spacing == 0 || row == count - 1 {
                let labels = PLANTS[row / spacing % PLANTS.len()];
                let keys;
                (tweak, keys) = pay(scanner, row, labels)?;
                paid.extend(keys.iter().zip(labels).rev().map(|(key, &label)| (hex(&txid), hex(key), label)));
                outputs.extend(keys.iter().rev());
            }
            let coins = (0..).zip(&outputs).map(|(vout, &key)| Coin { vout, amount: 546 + row as u64, key });
            block.push(txid, &tweak, &Vec::from_iter(coins));
            rows.tweaks.push(tweak.to_bytes());
            rows.outputs.extend(outputs);
            rows.ends.push(rows.outputs.len());
        }
        memory.push(rows);
        blocks.push(block);
        if blocks.len() == BLOCKS_PER_FILE {
            writer.add(std::mem::take(&mut blocks))?;
        }
    }
    writer.add(blocks)?;
    Ok((memory, paid))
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

/// Decompresses and scans the rows, as each thread comes for the next block.
fn scan_in_memory(scanner: &Scanner, memory: &[Rows], threads: usize) -> Vec<Paid> {
    let next = AtomicUsize::new(0);
    let work = || {
        let mut found = Vec::new();
        loop {
            let height = next.fetch_add(1, Ordering::Relaxed);
            let Some(Rows { tweaks, outputs, ends }) = memory.get(height) else { return found };
            let spans = [0].iter().chain(ends).zip(ends).map(|(&start, &end)| &outputs[start..end]);
            let rows = PublicKey::from_bytes_batch(tweaks).into_iter().zip(spans);
            let rows = rows.map(|(tweak, outputs)| Row { tweak: tweak.expect("it was a key"), outputs });
            let payments = scanner.scan(&Vec::from_iter(rows)).into_iter();
            found.extend(payments.map(|payment| (height * ROWS_PER_BLOCK + payment.row(), payment)));
        }
    };
    let mut found = thread::scope(|scope| {
        let threads = Vec::from_iter((0..threads).map(|_| scope.spawn(work)));
        Vec::from_iter(threads.into_iter().flat_map(|thread| thread.join().expect("no thread panics")))
    });
    found.sort_by_key(|(row, _)| *row);
    found.iter().map(|(row, it)| (hex(&hash("txid", *row)), hex(&it.output_key()), it.label())).collect()
}

fn read_lines(path: &Path) -> Result<Vec<Paid>> {
    let read = |line| {
        let line: serde_json::Value = serde_json::from_str(line)?;
        let text = |name: &str| line[name].as_str().map(String::from).ok_or("a field is missing");
        Ok((text("txid")?, text("output")?, line["label"].as_u64().map(|m| m as u32)))
    };
    fs::read_to_string(path)?.lines().map(read).collect()
}

/// What one more label adds to a light scan of one block, as a part of a row's time: the least of a few turns.
fn cost_of_a_label(scanner: &Scanner, rows: &Rows, turns: usize) -> Result<f64> {
    let tweaks =
        PublicKey::from_bytes_batch(&rows.tweaks).into_iter().collect::<std::result::Result<Vec<_>, _>>()?;
    let rows = Vec::from_iter(tweaks.into_iter().map(|tweak| Row { tweak, outputs: &[[0; 8], [1; 8]] }));
    let (scanners, mut best) = ([scanner.clone(), scanner.clone().with_labels(100..140)], [f64::INFINITY; 2]);
    for side in (0..turns).flat_map(|_| 0..2) {
        let start = Instant::now();
        assert!(scanners[side].scan_prefixes(&rows).is_empty());
        best[side] = best[side].min(start.elapsed().as_secs_f64());
    }
    Ok((best[1] / best[0] - 1.0) / 40.0)
}

fn run(count: usize, threads: NonZeroUsize, folder: &Path) -> Result<()> {
    let (index, out) = (folder.join("index"), folder.join("payments.jsonl"));
    if index.exists() || count == 0 {
        return Err("give at least one row, and a folder without an index".into());
    }
    let spend_key = key("spend", 0).public_key();
    let scanner = Scanner::new(key("scan", 0), spend_key).with_labels([1, 2]);
    let (memory, paid) = generate(count, &scanner, &index)?;
    fs::write(folder.join("scan-key.hex"), hex(&hash("scan", 0)))?;
    fs::write(folder.join("spend-pubkey.hex"), hex(&spend_key.to_bytes()))?;

    let start = Instant::now();
    let found = scan_in_memory(&scanner, &memory, threads.get());
    let library = count as f64 / start.elapsed().as_secs_f64();
    assert_eq!(found, paid);

    let start = Instant::now();
    let scan = Scan::new(&scanner).threads(threads).json(true).state(folder.join("state.json"));
    let summary = scan.run(&Index::open(&index)?, Destination::File(&out), |_| {})?;
    let command = count as f64 / start.elapsed().as_secs_f64();
    assert_eq!((read_lines(&out)?, summary.rows()), (paid, count as u64));

    println!(
        "{count} rows, {threads} threads, labels 0 to 2: both scans found exactly the {} payments",
        found.len()
    );
    println!("library: {library:.0} rows/s");
    println!("command: {command:.0} rows/s, {:.1}% of the library's", 100.0 * command / library);
    let cost = cost_of_a_label(&scanner, &memory[0], memory.len().min(31))?;
    println!("one more label in a light scan: {:.2}% of a row", 100.0 * cost);
    Ok(())
}

fn main() -> Result<()> {
    let mut arguments = env::args().skip(1);
    let count = arguments.next().ok_or("usage: planted ROWS [THREADS [FOLDER]]")?.parse()?;
    let threads = match arguments.next() {
        Some(threads) => threads.parse()?,
        None => thread::available_parallelism()?,
    };
    let temporary = tempfile::tempdir()?;
    run(count, threads, arguments.next().as_ref().map_or(temporary.path(), Path::new))
}

#[test]
fn both_scans_find_exactly_the_planted_payments() -> Result<()> {
    run(2500, 3.try_into()?, tempfile::tempdir()?.path())
}
