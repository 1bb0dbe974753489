//! A scan succeeds only if nothing in sight suggests a missed payment.

use crate::chain::{assert_says, found, grow, payments, run, scan, scanner, spend_key, write};
use crate::place::fixture;
use fastk1_index::{Block, Coin, Error, Index, Scan, Writer};
use std::fs;
use tempfile::tempdir;

#[test]
fn a_gap_is_an_error_unless_allowed_also_without_the_manifest() {
    let (folder, chain) = (tempdir().unwrap(), grow(vec![], 0, 6));
    let (path, present) = (folder.path(), [&chain[..2], &chain[4..]].concat());
    write(path, &present);
    for has_manifest in [true, false] {
        if !has_manifest {
            fs::remove_file(path.join("_manifest.json")).unwrap();
        }
        let scanned = scan(path);
        assert_eq!(scanned.lines, payments(&present));
        assert!(matches!(scanned.result, Err(Error::Gaps(summary)) if summary.gaps() == [1002..=1003]));
        let allowed = run(Scan::new(&scanner()).allow_gaps(true), &Index::open(path).unwrap());
        assert_eq!(allowed.result.unwrap().covered().unwrap(), [1000..=1001, 1004..=1005]);
    }
    write(&path.join("filling.parquet"), &chain[2..4]);
    assert_eq!(found(path).len(), payments(&chain).len());
    write(&path.join("fork.parquet"), &grow(chain[..3].to_vec(), 1, 1)[3..]);
    assert_says(Index::open(path), "two chains, which differ at height 1003");
}

#[test]
fn an_index_that_ends_below_the_first_height_is_an_error_unless_that_is_its_next() {
    let index = Index::open(fixture("v1/index")).unwrap();
    let from = |height| run(Scan::new(&scanner()).from_height(height), &index).result;
    assert_eq!(from(1004).unwrap().rows(), 0);
    assert_says(from(1005), "none of the heights");
    assert_says(from(999), "gap at heights 999 to 999");
}

#[test]
fn a_stray_file_of_any_name_is_refused() {
    for name in ["more.csv", "000001001-000001002-2.parquet.bak", "notes"] {
        let folder = tempdir().unwrap();
        write(folder.path(), &grow(vec![], 0, 1));
        fs::copy(fixture("v1/index.csv"), folder.path().join(name)).unwrap();
        assert_says(Index::open(folder.path()), &format!("{name}: the index's manifest does not list"));
    }
}

#[test]
fn a_table_with_one_row_for_each_output_is_an_error_in_any_order() {
    let (folder, clean) = (tempdir().unwrap(), fs::read_to_string(fixture("v1/index.csv")).unwrap());
    let (header, rows) = clean.split_once('\n').unwrap();
    let mut exploded = Vec::new();
    for (start, outputs) in rows.lines().map(|row| row.rsplit_once(',').unwrap()) {
        exploded.extend(outputs.split(' ').map(|output| (output, format!("{start},{output}\n"))));
    }
    let put = |name: &str, rows: &[(&str, String)]| {
        let rows = String::from_iter(rows.iter().map(|row| &*row.1));
        fs::write(folder.path().join(name), format!("{header}\n{rows}")).unwrap();
    };
    put("a.csv", &exploded);
    assert_says(scan(folder.path()).result, "one row for each output");
    exploded.sort();
    put("a.csv", &exploded);
    assert_says(scan(folder.path()).result, "one row for each output");
    (0..exploded.len()).for_each(|i| put(&format!("{i}.csv"), &exploded[i..=i]));
    put("a.csv", &[]);
    assert_says(scan(folder.path()).result, "one row for each output");

    assert_says(Index::open(fixture("duckdb/unnested.parquet")), "one row for each output");
}

#[test]
fn a_block_that_was_given_one_row_for_each_output_is_not_written() {
    let (folder, mut block) = (tempdir().unwrap(), Block::new(1, [1; 32], [0; 32]));
    for vout in 0..2 {
        block.push([3; 32], &spend_key().public_key(), &[Coin { vout, amount: 1, key: [vout as u8; 32] }]);
    }
    assert_says(Writer::open(folder.path(), None, None).unwrap().add(vec![block]), "one row for each output");
}
