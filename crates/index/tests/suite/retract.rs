//! A payment is dropped where the index shows that its block was replaced, and nowhere else.

use crate::chain::{assert_says, blocks, grow, payments, scanner, write};
use crate::place::{Place, dropped};
use fastk1_index::{Layout, Network, Scan, Writer};
use std::fs;

#[test]
fn an_index_that_is_shorter_has_a_gap_or_records_no_blocks_drops_nothing() {
    let chain = grow(vec![], 0, 4);
    let gapped = [&chain[..2], &chain[3..]].concat();
    let others = [
        ("short", &chain[..3], "gap at heights 1003 to 1003"),
        ("gapped", &gapped, "gap at heights 1002 to 1002"),
        ("late", &chain[1..], "that this index lacks, and that are not dropped: 2"),
        ("empty", &[], "none of the heights"),
        ("short.csv", &chain[..3], "that this index lacks, and that are not dropped: 2"),
    ];
    for version in ["v1", "v2"] {
        for (name, blocks, words) in others {
            let mut place = Place::stored(version);
            write(place.switch(name), blocks);
            // Version 1 does not record how far its index went.
            let words = if (version, name) == ("v1", "short") { "not dropped: 2" } else { words };
            (0..2).for_each(|_| assert_says(place.scan(), words));
            place.run(Scan::new(&scanner()).json(true).allow_gaps(true), drop).unwrap();
            place.switch("index");
            place.scan().unwrap();
            assert_eq!(place.lines(), payments(&chain), "{version}, {name}");
        }
    }
}

#[test]
fn another_form_of_the_index_drops_and_repeats_nothing() {
    let (mut place, chain) = (Place::stored("v2"), grow(vec![], 0, 4));
    for (name, layout) in [("index.csv", Layout::Full), ("light", Layout::Frigate)] {
        Writer::open(place.switch(name), None, Some(layout)).unwrap().add(blocks(&chain)).unwrap();
        assert_eq!((place.scan().unwrap().rows(), place.lines()), (6, payments(&chain)));
    }
}

#[test]
fn an_index_of_another_network_drops_nothing() {
    let (ours, theirs) = (grow(vec![], 0, 4), grow(vec![], 1, 4));
    for (version, words) in [("v1", "not dropped: 7"), ("v2", "a scan on main, and the index is for signet")]
    {
        let mut place = Place::stored(version);
        Writer::open(place.switch("signet"), Some(Network::Signet), None)
            .unwrap()
            .add(blocks(&theirs))
            .unwrap();
        (0..3).for_each(|_| assert_says(place.scan(), words));
        let lines = place.lines();
        assert!(lines.starts_with(&payments(&ours)) && lines.iter().all(|line| line["dropped"].is_null()));
    }
}

#[test]
fn a_stored_state_drops_the_payments_of_a_replaced_block() {
    let old = grow(vec![], 0, 4);
    let new = grow(old[..3].to_vec(), 1, 1);
    for version in ["v1", "v2"] {
        let place = Place::stored(version);
        write(&place.index, &new);
        assert_eq!(place.scan().unwrap().dropped(), 2);
        assert_eq!(
            place.lines(),
            [payments(&old), payments(&new[3..]), dropped(payments(&old[3..]))].concat()
        );
    }
}

#[test]
fn no_flipped_bit_in_a_state_changes_the_lines() {
    let place = Place::stored("v2");
    let (state, lines) = (fs::read(&place.state).unwrap(), fs::read(&place.out).unwrap());
    let mut refusals = 0;
    for (byte, bit) in (0..state.len()).filter(|&byte| state[byte] != b' ').zip((0..5).cycle()) {
        let mut flipped = state.clone();
        flipped[byte] ^= 1 << bit;
        fs::write(&place.state, flipped).unwrap();
        refusals += usize::from(place.scan().is_err_and(|error| error.to_string().contains("its checksum")));
        assert_eq!(fs::read(&place.out).unwrap(), lines, "byte {byte}");
    }
    assert!(refusals > 500, "{refusals}");
}

#[test]
fn a_wrong_position_in_a_state_of_version_1_drops_nothing() {
    let (mut place, chain) = (Place::stored("v1"), grow(vec![], 0, 4));
    let state = fs::read_to_string(&place.state).unwrap();
    fs::write(&place.state, state.replacen("\"position\": 1000", "\"position\": 9000", 1)).unwrap();
    assert_says(place.scan(), "position is not its height");

    // The same of a CSV file, where a position counts rows.
    fs::write(&place.state, state).unwrap();
    write(place.switch("index.csv"), &chain);
    place.scan().unwrap();
    let mut state: serde_json::Value = serde_json::from_slice(&fs::read(&place.state).unwrap()).unwrap();
    state.as_object_mut().unwrap().remove("checksum");
    (state["version"], state["payments"][0]["position"]) = (1.into(), 9.into());
    fs::write(&place.state, state.to_string()).unwrap();
    place.scan().unwrap();
    assert_eq!(place.lines(), payments(&chain));
}
