//! WIF keys, signed messages, and descriptors with private keys.

use crate::wipe::{Case, Probe};
use fastk1_bip32::{ChildNumber, Format, Xpriv};
use fastk1_coins::descriptor::Descriptor;
use fastk1_coins::message::{self, Scheme};
use fastk1_coins::{Address, AddressType, Coin, SecretKey, Wif};
use fastk1_keys::Keypair;

fn wif(probe: &mut Probe) -> Wif {
    Wif::new(SecretKey::from_bytes(&probe.draw("key")).unwrap())
}

/// The nonces stay inside the signing beneath, which is watched in `ecdsa` and `schnorr`.
fn sign(probe: &mut Probe, scheme: Scheme, coin: &Coin, kind: AddressType) {
    let (pair, entropy) = (Keypair::new(wif(probe).secret_key().clone()), probe.draw("entropy"));
    let (key, tweaked) = (pair.secret_key(), fastk1_taproot::tweak_keypair(&pair, None).unwrap());
    for key in [&key.negate(), tweaked.secret_key(), &tweaked.secret_key().negate()] {
        probe.secret("key", key.to_bytes().as_bytes());
    }
    let address = Address::from_key(coin, kind, &pair.public_key()).unwrap();
    probe.search(|| message::sign(scheme, &address, key, b"a message", &entropy)).unwrap();
}

/// Reads, uses and drops the descriptor of a private key's text and the steps after it.
fn descriptor(probe: &mut Probe, key: &str, steps: &str) {
    probe.secret("key's text", key.as_bytes().last_chunk().unwrap());
    let text = format!("wpkh({key}{steps})");
    let mut descriptor = probe.search(|| Descriptor::parse(&Coin::BTC, &text)).ok();
    let used = descriptor.as_ref().unwrap();
    probe.search(|| used.address(0)).unwrap();
    probe.search(|| descriptor = None);
}

/// The steps start with `/1h`.
fn extended_descriptor(probe: &mut Probe, steps: &str) {
    let master = Xpriv::from_seed(&probe.draw("seed")).unwrap();
    for key in [&master, &master.child(ChildNumber::hardened(1).unwrap()).unwrap()] {
        probe.secret("key", key.secret_key().to_bytes().as_bytes());
    }
    probe.secret("chain code", master.chain_code());
    let text = master.encode(&Format::XPUB);
    let text = text.as_str();
    probe.watch(|| Coin::BTC.parse_xpriv(text)).unwrap();
    descriptor(probe, text, steps);
}

/// What the search for secrets in memory watches.
pub const ALL: &[Case] = &[
    ("Wif", |probe| {
        let wif = wif(probe);
        probe.drop_value(|| wif.clone());
    }),
    ("Wif::encode and Wif::parse", |probe| {
        let wif = wif(probe);
        let text = probe.watch(|| wif.encode(&Coin::GRS)).unwrap();
        let text = text.as_str();
        probe.watch(|| Wif::parse(&Coin::GRS, text)).unwrap();
    }),
    ("message::sign, BIP-137", |probe| sign(probe, Scheme::Bip137, &Coin::BTC, AddressType::P2pkh)),
    ("message::sign, BIP-322", |probe| sign(probe, Scheme::Bip322, &Coin::BTC, AddressType::P2wpkh)),
    ("message::sign, BIP-322 Taproot", |probe| sign(probe, Scheme::Bip322, &Coin::BTC, AddressType::P2tr)),
    ("message::sign, EIP-191", |probe| sign(probe, Scheme::Eip191, &Coin::ETH, AddressType::Eip55)),
    ("Descriptor, WIF", |probe| {
        let text = wif(probe).encode(&Coin::BTC).unwrap();
        descriptor(probe, text.as_str(), "");
    }),
    ("Descriptor, xprv", |probe| extended_descriptor(probe, "/1h/0/*")),
    ("Descriptor, hardened range", |probe| extended_descriptor(probe, "/1h/*h")),
];

secret_types! {
    wif: fastk1_coins::Wif;
}
