//! Silent payments.

use crate::wipe::{BATCH, Case, Probe};
use fastk1_bip352::{Address, EligibleInputs, InputKey, Network, PublicKey, Row, Scanner, SecretKey, Sender};
use fastk1_hash::{Sha256, sha256};

fn secret_key(index: usize) -> SecretKey {
    SecretKey::from_bytes(&sha256(&index.to_be_bytes())).unwrap()
}

fn public_key(index: usize) -> PublicKey {
    secret_key(index).public_key()
}

/// Declares a shared point and its first tweak.
fn declare(probe: &mut Probe, shared: &PublicKey) {
    shared.to_uncompressed()[1..].as_chunks().0.iter().for_each(|half| probe.secret("shared point", half));
    let t = Sha256::tagged(b"BIP0352/SharedSecret").chain(&shared.to_bytes()).chain(&[0; 4]);
    probe.secret("tweak", &t.finalize());
}

/// A scanner with a fresh key, and tweaks whose secrets are declared.
fn scanner(probe: &mut Probe) -> (Scanner, Vec<PublicKey>) {
    let (key, tweaks) = (probe.draw("key"), Vec::from_iter((1..=BATCH).map(public_key)));
    tweaks.iter().for_each(|tweak| declare(probe, &tweak.mul_tweak(&key).unwrap()));
    (Scanner::new(SecretKey::from_bytes(&key).unwrap(), public_key(0)), tweaks)
}

fn scan(probe: &mut Probe, labels: u32) {
    let ((scanner, tweaks), outputs) = (scanner(probe), [public_key(0).x_only().0.to_bytes()]);
    let rows = Vec::from_iter(tweaks.into_iter().map(|tweak| Row { tweak, outputs: &outputs }));
    probe.watch(|| scanner.clone().with_labels(0..labels).scan(&rows));
}

fn sender(key: &SecretKey) -> Sender {
    Sender::new([([1; 36], InputKey::Compressed(key))]).unwrap()
}

fn tweak(key: &SecretKey) -> PublicKey {
    EligibleInputs::from_keys([1; 36], vec![key.public_key().to_bytes()]).tweak().unwrap()
}

/// What the search for secrets in memory watches.
pub const ALL: &[Case] = &[
    ("Scanner", |probe| {
        let key = SecretKey::from_bytes(&probe.draw("key")).unwrap();
        probe.drop_value(|| Scanner::new(key.clone(), public_key(0)));
    }),
    ("Scanner::first_outputs", |probe| {
        let (scanner, tweaks) = scanner(probe);
        probe.watch(|| scanner.first_outputs(&tweaks));
    }),
    ("Scanner::scan, few labels", |probe| scan(probe, 2)),
    ("Scanner::scan, many labels", |probe| scan(probe, 40)),
    ("Payment", |probe| {
        let (key, coin_key) = (probe.draw("key"), secret_key(1));
        let scanner = Scanner::new(SecretKey::from_bytes(&key).unwrap(), public_key(0));
        let output = sender(&coin_key).outputs(&[scanner.address(Network::Mainnet)]).unwrap()[0].to_bytes();
        let payment = scanner.scan(&[Row { tweak: tweak(&coin_key), outputs: &[output] }]).remove(0);
        probe.secret("tweak", payment.tweak());
        // Its tweak is in a box, whose address would differ between the runs of `drop_value`.
        probe.watch(|| drop(std::hint::black_box(payment.clone())));
    }),
    ("Sender", |probe| {
        let key = SecretKey::from_bytes(&probe.draw("key")).unwrap();
        probe.drop_value(|| sender(&key));
    }),
    ("Sender::outputs", |probe| {
        let key = SecretKey::from_bytes(&probe.draw("key")).unwrap();
        declare(probe, &tweak(&key).mul_tweak(secret_key(1).to_bytes().as_bytes()).unwrap());
        let recipients = [Address::new(Network::Mainnet, public_key(1), public_key(0)); 5];
        probe.watch(|| sender(&key).outputs(&recipients)).unwrap();
    }),
];

secret_types! {
    scanner: fastk1_bip352::Scanner;
    sender: fastk1_bip352::Sender;
    payment: fastk1_bip352::Payment;
    candidate: fastk1_bip352::Candidate;
}
