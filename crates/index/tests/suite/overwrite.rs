//! No file loses what it holds.

use crate::chain::{assert_says, grow, payments, scanner, write};
use crate::place::{Place, fixture};
use fastk1_index::bip352::{Scanner, SecretKey};
use fastk1_index::{Destination, Index, Scan, Writer};
use std::fs;

#[test]
fn a_file_with_contents_is_replaced_only_on_request() {
    let (place, chain, scanner) = (Place::new("index"), grow(vec![], 0, 1), scanner());
    write(&place.index, &chain);
    let index = Index::open(&place.index).unwrap();
    let run = |scan: Scan<'_>| scan.json(true).run(&index, Destination::File(&place.out), drop);
    let precious = "precious\n".repeat(500);
    fs::write(&place.out, &precious).unwrap();
    assert_says(run(Scan::new(&scanner)), "what this scan did not write");
    assert_says(place.scan(), "what this scan did not write");
    assert_eq!(fs::read_to_string(&place.out).unwrap(), precious);
    run(Scan::new(&scanner).overwrite(true)).unwrap();
    assert_eq!(place.lines(), payments(&chain));
}

#[test]
fn a_state_that_vouches_for_no_line_cuts_no_other_file() {
    let (place, key) = (Place::new("index"), SecretKey::from_bytes(&[3; 32]).unwrap());
    write(&place.index, &grow(vec![], 0, 1));
    let unpaid = Scanner::new(key.clone(), key.public_key());
    let scan = || place.run(Scan::new(&unpaid).json(true), drop);
    assert_eq!(scan().unwrap().found(), 0);
    let another_wallets = fs::read_to_string(fixture("v1/payments.jsonl")).unwrap();
    for contents in ["03".repeat(32), format!("{{\"txid\":\"{:064}\"}}\n", 1), another_wallets] {
        fs::write(&place.out, &contents).unwrap();
        assert_says(scan(), "what this scan did not write");
        assert_eq!(fs::read_to_string(&place.out).unwrap(), contents);
    }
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
fn a_commit_spares_its_neighbours_and_a_csv_that_has_comments() {
    let (place, chain) = (Place::new("index.csv"), grow(vec![], 0, 1));
    let neighbours = [".index.csv.tmp", ".state.tmp"].map(|name| place.index.with_file_name(name));
    neighbours.iter().for_each(|path| fs::write(path, "precious").unwrap());
    write(&place.index, &chain);
    place.scan().unwrap();
    assert!(neighbours.iter().all(|path| fs::read(path).unwrap() == b"precious"));

    fs::write(&place.index, fs::read_to_string(&place.index).unwrap() + "# a note\n").unwrap();
    assert_says(Writer::open(&place.index, None, None), "left as it is");
}
