//! Blocks with their spent outputs, and CSV. Parquet's bytes are the `parquet` crate's to parse.

use crate::parser::Parser;
use alloc::{format, string::String, vec, vec::Vec};
use fastk1_group::AffinePoint;
use fastk1_hash::hash160;
use fastk1_index::{Block, internal::count_csv_rows};
use fastk1_tx::{Hash256, Header, Transaction, merkle_root};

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

/// A hash as it is displayed.
fn shown(hash: Hash256) -> String {
    hex(&hash.to_display_bytes())
}

/// A block with one eligible transaction.
fn json(with_prevouts: bool) -> String {
    let ([segwit, nested], id, key) = (scripts(), [1; 32], hex(&key()));
    let (redeem, taproot) = ([&[22], &segwit[..]].concat(), [&[0x51, 32][..], &id].concat());
    let raw_input = |txid: &[u8], vout: u32, script_sig: &[u8]| {
        [txid, &vout.to_le_bytes(), &[script_sig.len() as u8], script_sig, &[0; 4]].concat()
    };
    // Each transaction has the same one output.
    let tx = |raw_inputs: &[Vec<u8>], vin: &str| {
        let start = [1, 0, 0, 0, raw_inputs.len() as u8];
        let raw = [&start[..], &raw_inputs.concat(), &[1], &[0; 8], &[34], &taproot, &[0; 4]].concat();
        let txid = Transaction::from_bytes(&raw).unwrap().txid();
        let vout = format!(r#"{{"value":0.0,"n":0,"scriptPubKey":{{"hex":"{}"}}}}"#, hex(&taproot));
        (
            txid,
            format!(r#"{{"txid":"{}","version":1,"vin":[{vin}],"vout":[{vout}],"locktime":0}}"#, shown(txid)),
        )
    };
    let input = |vout, script_sig: &[u8], script: &[u8]| {
        let (script_sig, prevout) =
            (hex(script_sig), if with_prevouts { prevout(script) } else { "null".into() });
        let unlocking = format!(r#""scriptSig":{{"hex":"{script_sig}"}},"txinwitness":["30","{key}"]"#);
        format!(r#"{{"txid":"{}","vout":{vout},{unlocking},"sequence":0,"prevout":{prevout}}}"#, hex(&id))
    };
    let coinbase = tx(&[raw_input(&[0; 32], u32::MAX, &[0x57])], r#"{"coinbase":"57","sequence":0}"#);
    let vin = [input(0, &[], &segwit), input(1, &redeem, &nested)].join(",");
    let spend = tx(&[raw_input(&id, 0, &[]), raw_input(&id, 1, &redeem)], &vin);

    let (root, mut header) = (merkle_root([coinbase.0, spend.0]).unwrap(), [0; 80]);
    header[36..68].copy_from_slice(&root.to_bytes());
    let (hash, root) = (shown(Header::from_bytes(&header).hash()), shown(root));
    let header = format!(r#""version":0,"merkleroot":"{root}","time":0,"bits":"00000000","nonce":0"#);
    format!(r#"{{"hash":"{hash}","height":7,{header},"tx":[{},{}]}}"#, coinbase.1, spend.1)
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
