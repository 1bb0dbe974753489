//! The silent-payment scan.

use crate::wipe::{BATCH, Case};
use fastk1_bip352::{PublicKey, Scanner, SecretKey};
use fastk1_hash::{Sha256, sha256};

fn public_key(index: usize) -> PublicKey {
    SecretKey::from_bytes(&sha256(&index.to_be_bytes())).unwrap().public_key()
}

/// What the search for secrets in memory watches.
pub const ALL: &[Case] = &[
    ("Scanner", |probe| {
        let key = SecretKey::from_bytes(&probe.draw("key")).unwrap();
        probe.drop_value(|| Scanner::new(key.clone(), public_key(0)));
    }),
    ("Scanner::first_outputs", |probe| {
        let key = probe.draw("key");
        let tweaks: Vec<_> = (1..=BATCH).map(public_key).collect();
        for tweak in &tweaks {
            let shared = tweak.mul_tweak(&key).unwrap();
            shared.to_uncompressed()[1..]
                .as_chunks()
                .0
                .iter()
                .for_each(|half| probe.secret("shared point", half));
            let t = Sha256::tagged(b"BIP0352/SharedSecret").chain(&shared.to_bytes()).chain(&[0; 4]);
            probe.secret("tweak", &t.finalize());
        }
        let scanner = Scanner::new(SecretKey::from_bytes(&key).unwrap(), public_key(0));
        probe.watch(|| scanner.first_outputs(&tweaks));
    }),
];

secret_types! {
    scanner: fastk1_bip352::Scanner;
}
