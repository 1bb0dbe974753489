//! Scans with a state: kills, growth and reorganisations.

use crate::chain::{Mined, Spend, assert_says, grow, payments, scanner, without_coins, write};
use crate::place::{Place, dropped};
use fastk1_index::bip352::{Scanner, SecretKey};
use fastk1_index::{Block, Destination, Error, Index, Scan, Writer};
use fastk1_testkit::hex;
use std::fs;
use std::time::Duration;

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
        let summary = place.run(Scan::new(&scanner()).json(true).allow_gaps(true), drop).unwrap();
        assert_eq!((summary.rows(), place.lines()), (rows, expected.clone()));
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
    assert_says(place.scan(), "that this index lacks, and that are not dropped: 2");
    assert_eq!(place.lines(), mended);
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
    fs::write(&place.state, r#"{"version": 3}"#).unwrap();
    assert_says(place.scan(), "has version 3");
    fs::File::create(&place.state).unwrap().set_len(65 << 20).unwrap();
    assert_says(place.scan(), "too large for the scan state");
}

#[test]
fn a_state_needs_a_regular_file_for_its_lines() {
    let (mut place, scanner, mut lines) = (Place::new("index"), scanner(), Vec::new());
    write(&place.index, &grow(vec![], 0, 1));
    let (scan, index) = (Scan::new(&scanner).state(&place.state), Index::open(&place.index).unwrap());
    assert_says(scan.run(&index, Destination::Stream(&mut lines), drop), "needs a regular file");
    place.out = if cfg!(unix) { "/dev/null".into() } else { std::env::temp_dir() };
    assert_says(place.scan(), "needs a regular file");
    assert!(lines.is_empty() && !place.state.exists());
}

#[test]
fn a_block_that_was_indexed_with_wrong_rows_is_noticed_and_scanned_again() {
    let (place, chain) = (Place::new("index"), grow(vec![], 0, 1));
    let wrong = Block::new(1000, hex::array(&chain[0].hash()), [9; 32]);
    let mut writer = Writer::open(&place.index, None, None).unwrap();
    writer.add(vec![wrong]).unwrap();
    assert_eq!(place.scan().unwrap().found(), 0);
    assert_says(writer.add(vec![chain[0].block()]), "block 1000 is already there with other rows");

    drop(writer);
    fs::remove_dir_all(&place.index).unwrap();
    write(&place.index, &chain);
    place.scan().unwrap();
    assert_eq!(place.lines(), payments(&chain));
}
