//! Scans with a state: kills, growth and reorganisations.

use crate::chain::{Mined, Spend, assert_says, grow, parse, payments, scanner, without_coins, write};
use fastk1_index::bip352::{Scanner, SecretKey};
use fastk1_index::{Block, Destination, Error, Index, Notice, Scan, Summary, Writer};
use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;
use tempfile::{TempDir, tempdir};

struct Place {
    _folder: TempDir,
    index: PathBuf,
    out: PathBuf,
    state: PathBuf,
}

impl Place {
    fn new(index: &str) -> Self {
        let folder = tempdir().unwrap();
        let [index, out, state] = [index, "out", "state"].map(|name| folder.path().join(name));
        Place { _folder: folder, index, out, state }
    }

    fn run(&self, scan: Scan<'_>, notify: impl FnMut(Notice)) -> Result<Summary, Error> {
        scan.state(&self.state).run(&Index::open(&self.index)?, Destination::File(&self.out), notify)
    }

    fn scan(&self) -> Result<Summary, Error> {
        self.run(Scan::new(&scanner()).json(true), |_| {})
    }

    fn lines(&self) -> Vec<Value> {
        parse(&fs::read(&self.out).unwrap())
    }
}

fn dropped(mut lines: Vec<Value>) -> Vec<Value> {
    lines.iter_mut().for_each(|line| line["dropped"] = true.into());
    lines.sort_by_key(|line| (line["txid"].to_string(), line["output"].to_string()));
    lines
}

#[test]
fn a_scan_resumed_from_any_saved_state_loses_and_repeats_nothing() {
    // More than two batches, which end inside blocks.
    let (mut chain, strangers) = (Vec::new(), Vec::from_iter((500..700).map(|seed| Spend::new(seed, &[]))));
    for seed in 1..=11 {
        let paying = |seed| vec![Spend::new(seed, &[None, Some(5)])];
        chain.push(Mined::new(
            chain.last(),
            0,
            [paying(seed), strangers.clone(), paying(99 + seed)].concat(),
        ));
    }
    for name in ["index", "index.csv"] {
        let (place, mut states) = (Place::new(name), Vec::new());
        write(&place.index, &chain);
        let scanner = scanner();
        let scan = Scan::new(&scanner).json(true).threads(3.try_into().unwrap()).interval(Duration::ZERO);
        place.run(scan, |_| states.push(fs::read(&place.state).unwrap())).unwrap();
        assert_eq!(without_coins(place.lines(), None), without_coins(payments(&chain), None));

        let (whole, mut rows) = (fs::read(&place.out).unwrap(), Vec::new());
        for state in &states {
            fs::write(&place.state, state).unwrap();
            fs::write(&place.out, [&whole[..], b"{\"txid\":\"half a li"].concat()).unwrap();
            rows.push(place.scan().unwrap().rows());
            assert_eq!(fs::read(&place.out).unwrap(), whole);
        }
        assert_eq!(rows, if name == "index" { [1212, 202, 202] } else { [1198, 174, 0] });
    }
}

#[test]
fn only_new_blocks_are_scanned_and_a_filled_gap_is_too() {
    let (place, chain) = (Place::new("index"), grow(vec![], 0, 9));
    let mut expected = Vec::new();
    for (part, rows) in [(0..2, 2), (0..0, 0), (5..9, 6), (2..5, 12)] {
        write(&place.index, &chain[part.clone()]);
        expected.extend(payments(&chain[part]));
        assert_eq!((place.scan().unwrap().rows(), place.lines()), (rows, expected.clone()));
    }
}

#[test]
fn a_reorganisation_reports_what_it_drops_and_moves() {
    let (place, mut old) = (Place::new("index"), grow(vec![], 0, 12));
    let [stays, moves, goes] = [901, 902, 903].map(|seed| Spend::new(seed, &[None]));
    let mut new = old.clone();
    old.push(Mined::new(old.last(), 0, vec![stays.clone(), moves.clone(), goes]));
    new.push(Mined::new(new.last(), 1, vec![stays]));
    new.push(Mined::new(new.last(), 1, vec![moves]));
    write(&place.index, &old);
    place.scan().unwrap();
    write(&place.index, &new);
    let summary = place.scan().unwrap();
    assert_eq!((summary.rows(), summary.found(), summary.dropped()), (2, 1, 2));
    let last = payments(&old[12..]);
    let expected =
        [payments(&old), dropped(last[1..2].into()), payments(&new[13..]), dropped(last[2..].into())];
    assert_eq!(place.lines(), expected.concat());
    assert_eq!((place.scan().unwrap().rows(), place.lines()), (0, expected.concat()));
}

#[test]
fn a_changed_csv_is_scanned_again_and_a_bad_row_is_reported_until_it_is_mended() {
    let (place, chain) = (Place::new("index.csv"), grow(vec![], 0, 4));
    write(&place.index, &chain);
    let (clean, all) = (fs::read_to_string(&place.index).unwrap(), without_coins(payments(&chain), None));
    fs::write(&place.index, clean.replacen(",1002,", ",x,", 1)).unwrap();
    (0..2).for_each(|_| assert!(matches!(place.scan(), Err(Error::Incomplete(1, _)))));
    fs::write(&place.index, &clean).unwrap();
    place.scan().unwrap();
    let mended = [&all[..2], &all[5..], &all[2..5]].concat();
    assert_eq!(place.lines(), mended);

    fs::write(
        &place.index,
        String::from_iter(clean.split_inclusive('\n').filter(|line| !line.contains(",1000,"))),
    )
    .unwrap();
    place.scan().unwrap();
    assert_eq!(place.lines(), [mended, dropped(all[..2].into())].concat());
}

#[test]
fn a_state_holds_no_secret_and_fits_only_its_own_scan() {
    let (place, ours) = (Place::new("index"), scanner());
    write(&place.index, &grow(vec![], 0, 3));
    place.scan().unwrap();
    let (state, out) = (fs::read_to_string(&place.state).unwrap(), fs::read_to_string(&place.out).unwrap());
    let tweaks = out.split("\"tweak\":\"").skip(1).map(|rest| &rest[..64]);
    assert_eq!(tweaks.chain([&*"01".repeat(32)]).filter(|secret| !state.contains(secret)).count(), 6);

    let key = SecretKey::from_bytes(&[3; 32]).unwrap();
    let (stranger, labelled) = (Scanner::new(key.clone(), key.public_key()), scanner().with_labels([6]));
    assert_says(place.run(Scan::new(&stranger).json(true), |_| {}), "other keys");
    assert_says(place.run(Scan::new(&labelled).json(true), |_| {}), "other labels");
    assert_says(place.run(Scan::new(&ours).json(true).from_height(1), |_| {}), "another first height");
    assert_says(place.run(Scan::new(&ours), |_| {}), "another format");
    assert_eq!(fs::read_to_string(&place.out).unwrap(), out);

    fs::write(&place.out, &out[1..]).unwrap();
    assert_says(place.scan(), "lacks lines");
    fs::write(&place.state, &state[..100]).unwrap();
    assert_says(place.scan(), "the scan state is damaged");
    fs::write(&place.state, r#"{"version": 2}"#).unwrap();
    assert_says(place.scan(), "has version 2");
}

#[test]
fn a_scan_writes_neither_over_its_index_nor_over_its_state() {
    let mut place = Place::new("index.csv");
    write(&place.index, &grow(vec![], 0, 1));
    place.out = place.state.clone();
    assert_says(place.scan(), "a file each");
    place.out = place.index.clone();
    assert_says(place.scan(), "does not write to the index");
}

#[test]
fn a_block_that_was_indexed_with_wrong_rows_is_noticed_and_scanned_again() {
    let (place, chain) = (Place::new("index"), grow(vec![], 0, 1));
    let mut wrong = chain[0].json();
    wrong["tx"][2]["vin"][0]["vout"] = 0.into();
    let mut writer = Writer::open(&place.index, None, None).unwrap();
    writer.add(vec![Block::parse(wrong.to_string().as_bytes(), None).unwrap()]).unwrap();
    assert_eq!(place.scan().unwrap().found(), 0);
    assert_says(writer.add(vec![chain[0].block()]), "block 1000 is already there with other rows");

    drop(writer);
    fs::remove_dir_all(&place.index).unwrap();
    write(&place.index, &chain);
    place.scan().unwrap();
    assert_eq!(place.lines(), payments(&chain));
}
