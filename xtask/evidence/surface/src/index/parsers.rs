//! Blocks with their spent outputs, and CSV. Parquet's bytes are the `parquet` crate's to parse.

use crate::parser::Parser;
use alloc::{format, string::String, vec, vec::Vec};
use base16ct::lower::encode_string as hex;
use fastk1_group::AffinePoint;
use fastk1_hash::hash160;
use fastk1_index::{Block, backend::count_csv_rows};
use fastk1_tx::{Input, Transaction, merkle_root};

/// The parsers.
pub const ALL: &[Parser] = &[
    Parser { name: "index.block", run: block, seeds: || vec![json().into()], runs: 100_000 },
    Parser { name: "index.spent", run: spent, seeds: spent_seeds, runs: 100_000 },
    Parser { name: "index.csv", run: csv, seeds: csv_seeds, runs: 100_000 },
];

fn key() -> [u8; 33] {
    AffinePoint::GENERATOR.to_compressed()
}

/// The scripts that the block spends: P2WPKH, and the same nested.
fn scripts() -> [Vec<u8>; 2] {
    let segwit = [&[0, 20], &hash160(&key())[..]].concat();
    [segwit.clone(), [&[0xa9, 20], &hash160(&segwit)[..], &[0x87]].concat()]
}

fn prevout(script: &[u8]) -> String {
    format!(r#"{{"scriptPubKey":{{"hex":"{}"}}}}"#, hex(script))
}

/// Block 7, with one eligible transaction.
fn raw() -> Vec<u8> {
    let input = |txid: u8, vout: u32, script_sig: &[u8]| {
        [&[txid; 32][..], &vout.to_le_bytes(), &[script_sig.len() as u8], script_sig, &[0; 4]].concat()
    };
    let outputs = [&[1][..], &[0; 8], &[34, 0x51, 32], &[1; 32]].concat();
    let coinbase = [&[1, 0, 0, 0, 1][..], &input(0, u32::MAX, &[0x57]), &outputs, &[0; 4]].concat();
    let inputs = [input(1, 0, &[]), input(1, 1, &[&[22], &scripts()[0][..]].concat())].concat();
    let witnesses = [&[2, 1, 0x30, 33][..], &key()].concat().repeat(2);
    let spend = [&[1, 0, 0, 0, 0, 1, 2][..], &inputs, &outputs, &witnesses, &[0; 4]].concat();
    let root =
        merkle_root([&coinbase, &spend].map(|tx| Transaction::from_bytes(tx).unwrap().txid())).unwrap();
    [&[2, 0, 0, 0][..], &[0; 32], &root.to_bytes(), &[0; 12], &[2], &coinbase, &spend].concat()
}

/// The same block, with its spent outputs.
fn json() -> String {
    let (raw, scripts) = (raw(), scripts());
    let block = fastk1_tx::Block::from_bytes(&raw).unwrap();
    let vin = |input: Input<'_>| {
        let (txid, vout, script) = (input.spent_txid(), input.spent_vout(), hex(input.script_sig()));
        let Some(spent) = scripts.get(vout as usize) else {
            return format!(r#"{{"coinbase":"{script}","sequence":0}}"#);
        };
        let unlocking = format!(r#""scriptSig":{{"hex":"{script}"}},"txinwitness":["30","{}"]"#, hex(&key()));
        format!(r#"{{"txid":"{txid}","vout":{vout},{unlocking},"sequence":0,"prevout":{}}}"#, prevout(spent))
    };
    let vout = format!(r#"{{"value":0.0,"n":0,"scriptPubKey":{{"hex":"5120{}"}}}}"#, hex(&[1; 32]));
    let tx = block.transactions().map(|tx| {
        let (txid, vin) = (tx.txid(), Vec::from_iter(tx.inputs().map(vin)).join(","));
        format!(r#"{{"txid":"{txid}","version":1,"vin":[{vin}],"vout":[{vout}],"locktime":0}}"#)
    });
    let (hash, root) = (block.header().hash(), block.header().merkle_root());
    let header = format!(r#""version":2,"merkleroot":"{root}","time":0,"bits":"00000000","nonce":0"#);
    format!(r#"{{"hash":"{hash}","height":7,{header},"tx":[{}]}}"#, Vec::from_iter(tx).join(","))
}

/// Text reads the same after a byte-order mark.
fn block(bytes: &[u8]) -> bool {
    let Ok(block) = Block::parse(bytes, Some(&[1, 0])) else { return false };
    if bytes.starts_with(b"{") && !bytes.contains(&0) {
        let marked = Block::parse(&["\u{feff}".as_bytes(), bytes].concat(), Some(&[1, 0])).unwrap();
        assert_eq!((marked.height(), marked.rows()), (block.height(), block.rows()));
    }
    true
}

fn spent(bytes: &[u8]) -> bool {
    Block::parse(&raw(), Some(bytes)).is_ok_and(|block| {
        assert!(block.height() == 7 && block.rows() <= 1);
        true
    })
}

fn spent_seeds() -> Vec<Vec<u8>> {
    let outputs = scripts().map(|script| [&[0; 8][..], &[script.len() as u8], &script].concat());
    let binary = [&[2, 0, 2][..], &outputs.concat()].concat();
    let flat = scripts().map(|script| format!(r#"{{"txout":{{"script_pubkey":"{}"}}}}"#, hex(&script)));
    let nested = format!("[[],[{}]]", scripts().map(|script| prevout(&script)).join(","));
    vec![hex(&binary).into(), binary, nested.into(), format!("[{}]", flat.join(",")).into()]
}

/// A row that follows any text is never passed over: it is read, or some row is reported.
fn csv(bytes: &[u8]) -> bool {
    let Some((good, bad)) = count_csv_rows(bytes) else { return false };
    if bad == 0 && bytes.is_ascii() && !bytes.contains(&0) {
        let (more_good, more_bad) = count_csv_rows(&[bytes, b"\n", row().as_bytes()].concat()).unwrap();
        assert!(more_good > good || more_bad > 0);
    }
    good > 0 && bad == 0
}

fn row() -> String {
    format!("{0},7,{1},{0} {0}\n", hex(&[1; 32]), hex(&key()))
}

fn csv_seeds() -> Vec<Vec<u8>> {
    let clean = format!("txid,height,tweak_key,outputs\n{}", row());
    let dressed = format!("\u{feff}Title\r\n\"{}", clean.replace(',', "\";\"").replacen('\n', "\"\r\n\"", 1));
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    // Short lines above the header cost the most for each byte.
    let [blanks, titles] = ["\n", "a\n"].map(|line| (line.repeat(500) + &clean).into());
    vec![clean.into(), format!("{}\"", dressed.trim_end()).into(), utf16, blanks, titles]
}
