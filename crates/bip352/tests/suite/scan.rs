//! The scan against the peer's, row by row.

use fastk1_bip352::{Error, PublicKey, Scanner, SecretKey};
use fastk1_testkit::batches::{assert_each, ranges};
use fastk1_testkit::libsecp::{self, silent_payments as peer, silent_payments::benchmark};
use fastk1_testkit::{Rng, edges, for_each_backend, on_default_dispatch};

/// A scanner and its tweaks, with the outputs that the peer finds.
struct Scan {
    scanner: Scanner,
    tweaks: Vec<PublicKey>,
    expected: Vec<Result<[u8; 32], Error>>,
}

impl Scan {
    fn new(scan_key: &[u8; 32], spend: &libsecp::PublicKey, tweaks: &[libsecp::PublicKey]) -> Self {
        let key = |key: &libsecp::PublicKey| PublicKey::from_bytes(&key.serialize_uncompressed()).unwrap();
        let output = |tweak| peer::output(scan_key, spend, tweak, 0).map(|key| key.x_only().0.serialize());
        Scan {
            scanner: Scanner::new(SecretKey::from_bytes(scan_key).unwrap(), key(spend)),
            tweaks: tweaks.iter().map(key).collect(),
            expected: tweaks.iter().map(|tweak| output(tweak).ok_or(Error::KeysCancel)).collect(),
        }
    }

    fn check(&self) {
        assert_each(self.scanner.first_outputs(&self.tweaks), &self.expected);
    }

    /// For each key, a scan of four tweaks, which fill a vector.
    fn of_keys(keys: &[[u8; 32]]) -> Vec<Self> {
        let (spend, tweaks) = (benchmark::spend_key(), tweaks(64));
        keys.iter()
            .zip(tweaks.chunks(4).cycle())
            .map(|(key, tweaks)| Scan::new(key, &spend, tweaks))
            .collect()
    }
}

fn tweaks(count: u32) -> Vec<libsecp::PublicKey> {
    (0..count).map(benchmark::tweak).collect()
}

#[test]
fn the_public_benchmark_gives_its_known_answer_and_the_peers_rows() {
    let scan = Scan::new(&benchmark::scan_key(), &benchmark::spend_key(), &tweaks(benchmark::ROWS));
    for_each_backend(|_| {
        let outputs = scan.scanner.first_outputs(&scan.tweaks);
        assert_eq!(outputs.last().unwrap().unwrap()[..8], 0xb63b_4601_066a_6971_u64.to_be_bytes());
        assert_each(outputs, &scan.expected);
    });
}

#[test]
fn ten_thousand_random_scan_keys_equal_the_peer() {
    let mut rng = Rng::new(1);
    let scans = Scan::of_keys(&Vec::from_iter((0..10_000).map(|_| rng.secret())));
    on_default_dispatch(|| scans.iter().for_each(Scan::check));
    for_each_backend(|_| scans[..300].iter().for_each(Scan::check));
}

#[test]
fn every_edge_scan_key_equals_the_peer() {
    let scans = Scan::of_keys(&edges::secrets());
    for_each_backend(|_| scans.iter().for_each(Scan::check));
}

#[test]
fn a_row_that_cancels_or_doubles_the_spend_key_disturbs_no_other_at_any_length() {
    let (scan_key, mut tweaks) = (benchmark::scan_key(), tweaks(1040));
    let special = tweaks[0];
    tweaks.iter_mut().step_by(7).for_each(|tweak| *tweak = special);
    let t = peer::output_tweak(&special.tweak_mul(&scan_key).unwrap().serialize(), 0);
    let t_g = libsecp::PublicKey::create(&t).unwrap();
    let (cancels, doubles) =
        (Scan::new(&scan_key, &t_g.negate(), &tweaks), Scan::new(&scan_key, &t_g, &tweaks[..70]));
    assert_eq!(cancels.expected[0], Err(Error::KeysCancel));
    for_each_backend(|_| {
        doubles.check();
        for range in ranges(tweaks.len(), &[64, 1024]) {
            assert_each(
                cancels.scanner.first_outputs(&cancels.tweaks[range.clone()]),
                &cancels.expected[range],
            );
        }
    });
}

#[test]
fn a_scanner_prints_no_scan_key() {
    let text = |byte| format!("{:?}", Scan::new(&[byte; 32], &benchmark::spend_key(), &[]).scanner);
    assert_eq!(text(1), text(2));
}
