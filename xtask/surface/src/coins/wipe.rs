//! WIF keys. Signing a message frees its signature, which this search cannot tell from a secret, so the signing
//! beneath it is watched in `ecdsa` and `schnorr`.

use crate::wipe::{Case, Probe};
use fastk1_coins::{Coin, SecretKey, Wif};

fn wif(probe: &mut Probe) -> Wif {
    Wif::new(SecretKey::from_bytes(&probe.draw("key")).unwrap())
}

/// What the search for secrets in memory watches.
pub const ALL: &[Case] = &[
    ("Wif", |probe| {
        let wif = wif(probe);
        probe.drop_value(|| wif.clone());
    }),
    ("Wif::encode and Wif::parse", |probe| {
        let wif = wif(probe);
        probe.watch(|| Wif::parse(&Coin::GRS, wif.encode(&Coin::GRS)?.as_str())).unwrap();
    }),
];

secret_types! {
    wif: fastk1_coins::Wif;
}
