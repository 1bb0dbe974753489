//! Blocks with their spent outputs, and CSV. Parquet's bytes are the `parquet` crate's to parse.

use crate::parser::Parser;
use alloc::{format, string::String, vec, vec::Vec};
use fastk1_group::AffinePoint;
use fastk1_hash::hash160;
use fastk1_index::{Block, internal::count_csv_rows};

/// The parsers.
pub const ALL: &[Parser] = &[
    Parser { name: "index.block", run: block, seeds: || vec![json(true).into()], runs: 100_000 },
    Parser { name: "index.spent", run: spent, seeds: spent_seeds, runs: 100_000 },
    Parser { name: "index.csv", run: csv, seeds: csv_seeds, runs: 100_000 },
];

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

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

/// A block with one eligible transaction.
fn json(with_prevouts: bool) -> String {
    let ([segwit, nested], id, key) = (scripts(), hex(&[1; 32]), hex(&key()));
    let input = |vout, script_sig: &[u8], script: &[u8]| {
        let (script_sig, prevout) =
            (hex(script_sig), if with_prevouts { prevout(script) } else { "null".into() });
        let unlocking = format!(r#""scriptSig":{{"hex":"{script_sig}"}},"txinwitness":["30","{key}"]"#);
        format!(r#"{{"txid":"{id}","vout":{vout},{unlocking},"prevout":{prevout}}}"#)
    };
    let vin = [input(0, &[], &segwit), input(1, &[&[22], &segwit[..]].concat(), &nested)].join(",");
    let vout = format!(r#"{{"value":0.5,"n":0,"scriptPubKey":{{"hex":"5120{id}"}}}}"#);
    let coinbase = format!(r#"{{"txid":"{id}","vin":[{{"coinbase":""}}],"vout":[]}}"#);
    format!(
        r#"{{"hash":"{id}","height":7,"tx":[{coinbase},{{"txid":"{id}","vin":[{vin}],"vout":[{vout}]}}]}}"#
    )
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
    Block::parse(json(false).as_bytes(), Some(bytes)).is_ok_and(|block| {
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
    let utf16 = clean.encode_utf16().flat_map(u16::to_le_bytes).collect();
    // Short lines above the header cost the most for each byte.
    let [blanks, titles] = ["\n", "a\n"].map(|line| (line.repeat(500) + &clean).into());
    vec![clean.into(), format!("{}\"", dressed.trim_end()).into(), utf16, blanks, titles]
}
