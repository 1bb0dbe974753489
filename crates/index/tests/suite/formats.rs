//! Files that earlier releases and other tools wrote. All hold the first four blocks of the made-up chain.

use crate::chain::{assert_says, found, grow, parse, payments, scan, scanner, without_coins, write};
use fastk1_index::{Destination, Index, Scan};
use std::fs;
use std::path::{Path, PathBuf};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

#[test]
fn an_index_and_a_scan_of_version_1_go_on() {
    let (folder, chain) = (tempfile::tempdir().unwrap(), grow(vec![], 0, 6));
    let [index, out, state] = ["index", "payments.jsonl", "state.json"].map(|name| folder.path().join(name));
    fs::create_dir(&index).unwrap();
    for name in
        ["index/_manifest.json", "index/000001000-000001003-1.parquet", "payments.jsonl", "state.json"]
    {
        fs::copy(fixture("v1").join(name), folder.path().join(name)).unwrap();
    }
    assert_eq!(found(&index), payments(&chain[..4]));
    assert_eq!(write(&index, &chain).added(), 2);
    let scanner = scanner();
    let scan = Scan::new(&scanner).json(true).state(state);
    assert_eq!(scan.run(&Index::open(index).unwrap(), Destination::File(&out), drop).unwrap().rows(), 2);
    assert_eq!(parse(&fs::read(out).unwrap()), payments(&chain));
}

#[test]
fn a_csv_export_of_version_1_is_read_and_written() {
    let (folder, chain) = (tempfile::tempdir().unwrap(), grow(vec![], 0, 4));
    assert_eq!(found(&fixture("v1/index.csv")), without_coins(payments(&chain), None));
    let path = folder.path().join("index.csv");
    write(&path, &chain);
    assert_eq!(fs::read_to_string(path).unwrap(), fs::read_to_string(fixture("v1/index.csv")).unwrap());
}

#[test]
fn frigates_table_is_read_from_us_and_from_duckdb() {
    for name in ["v1/frigate.parquet", "duckdb/frigate.parquet"] {
        assert_eq!(found(&fixture(name)), without_coins(payments(&grow(vec![], 0, 4)), Some("candidate")));
    }
}

#[test]
fn a_folder_that_duckdb_wrote_is_read_and_its_nulls_and_bad_points_are_named() {
    let scanned = scan(&fixture("duckdb/damaged"));
    assert_eq!(scanned.lines, payments(&grow(vec![], 0, 4)));
    let causes =
        ["txid is null", "outputs is null or empty", "outputs is null or empty", "tweak_key: invalid"];
    assert_eq!(scanned.faults.len(), causes.len());
    for ((row, cause), fault) in (1..).zip(causes).zip(scanned.faults) {
        assert!(fault.contains(&format!("bad.parquet, row {row}: {cause}")), "{fault}");
    }
}

#[test]
fn an_index_that_duckdb_compressed_again_is_read_or_its_codec_is_named() {
    for codec in ["zstd", "gzip", "lz4"] {
        assert_eq!(found(&fixture(&format!("duckdb/{codec}.parquet"))), payments(&grow(vec![], 0, 4)));
    }
    assert_says(Index::open(fixture("duckdb/brotli.parquet")), "compressed with BROTLI");
}

#[test]
fn zstd_is_read_in_pages_of_version_2() {
    // The rows come 20 times, because Arrow leaves a page plain if it does not shrink.
    let expected = vec![payments(&grow(vec![], 0, 4)); 20].concat();
    assert_eq!(found(&fixture("arrow/zstd-pages-v2.parquet")), expected);
}
