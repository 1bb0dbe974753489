//! The benchmark device, under the library's scans and under the index's.

use base16ct::lower::encode_string as hex;
use fastk1_bip352::{Payment, PublicKey, Row, Scanner, SecretKey};
use fastk1_gpu_abi::{CompressedRow, Error};
use fastk1_gpu_tools::{BenchmarkDevice, Counts, Pace};
use fastk1_index::{Destination, Index, Notice, Scan};
use std::fs;

fn key(seed: u8) -> SecretKey {
    SecretKey::from_bytes(&[seed; 32]).unwrap()
}

/// A tweak and its outputs.
type Paying = ([u8; 33], [[u8; 32]; 1]);

/// A wallet, and three rows that pay it.
fn paid() -> (Scanner, [Paying; 3]) {
    let scanner = Scanner::new(key(1), key(2).public_key());
    let row = |seed| {
        let tweak = key(seed).public_key();
        (tweak.to_bytes(), [*scanner.candidate_scripts(&[tweak])[0][0].last_chunk().unwrap()])
    };
    let rows = [3, 4, 5].map(row);
    (scanner, rows)
}

#[test]
fn it_marks_the_tweaks_that_it_was_given_and_counts_what_is_in_flight() {
    // Enough to fill it, and so to be shared among its queues.
    const ROWS: usize = 270_336;
    let (scanner, paid) = paid();
    let device = BenchmarkDevice::open(Pace::GOAL, &[paid[0].0]).unwrap();
    let place = |row: usize| &paid[usize::from(!row.is_multiple_of(9999))];
    let rows =
        Vec::from_iter((0..ROWS).map(|row| CompressedRow { tweak: place(row).0, outputs: &place(row).1 }));
    device.hold_until(ROWS);
    let found = device.engine().scan_compressed(&scanner, &rows).unwrap().found;
    assert!(found.iter().map(Payment::row).eq((0..ROWS).step_by(9999)));
    let counts = Counts { launches: 4, rows: ROWS, most_launches_in_flight: 4, most_rows_in_flight: ROWS };
    assert_eq!(device.take_counts(), counts);

    let parsed =
        paid.each_ref().map(|(tweak, outputs)| Row { tweak: PublicKey::from_bytes(tweak).unwrap(), outputs });
    for _ in 0..2 {
        assert!(device.engine().scan(&scanner, &parsed).unwrap().iter().map(Payment::row).eq([0]));
    }
    let counts = Counts { launches: 2, rows: 6, most_launches_in_flight: 1, most_rows_in_flight: 3 };
    assert_eq!(device.take_counts(), counts);
}

#[test]
fn it_refuses_every_other_operation() {
    let device = BenchmarkDevice::open(Pace::INSTANT, &[]).unwrap();
    assert!(matches!(device.engine().sha256d(&[b""]), Err(Error::InvalidInput(_))));
}

#[test]
fn one_launch_takes_the_rows_of_several_files_and_a_bad_one_keeps_its_place() {
    let (scanner, paid) = paid();
    let line = |(tweak, [output]): &Paying| format!("{},7,{},{}\n", hex(output), hex(tweak), hex(output));
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, lines: String| {
        fs::write(folder.path().join(name), format!("txid,height,tweak_key,outputs\n{lines}")).unwrap();
    };
    ["a.csv", "b.csv", "c.csv"].iter().zip(&paid).for_each(|(name, row)| write(name, line(row)));

    let device = BenchmarkDevice::open(Pace::INSTANT, &[paid[0].0, paid[2].0]).unwrap();
    let (scan, mut faults) = (Scan::new(&scanner).engine(device.engine()), Vec::new());
    let mut run = || {
        let notify = |notice| faults.extend(matches!(notice, Notice::Fault(_)).then(|| notice.to_string()));
        scan.run(&Index::open(folder.path()).unwrap(), Destination::Stream(&mut Vec::new()), notify)
    };
    let (summary, counts) = (run().unwrap(), device.take_counts());
    assert_eq!((summary.rows(), summary.found(), counts.rows, counts.launches), (3, 2, 3, 1));

    let no_point = line(&(core::array::from_fn(|i| if i == 0 { 2 } else { 0 }), [[1; 32]]));
    write("b.csv", [line(&paid[1]), no_point, "cut\n".into()].concat());
    write("c.csv", ["cut\n".into(), line(&paid[2])].concat());
    assert!(run().is_err());
    let places = ["b.csv, line 3: tweak_key", "b.csv, line 4: ", "c.csv, line 2: "];
    assert!(
        faults.len() == 3 && faults.iter().zip(places).all(|(it, place)| it.contains(place)),
        "{faults:?}"
    );
}
