//! Signed messages, and private keys as text.

use crate::bip32::secrets::master;
use crate::keys::secrets::key;
use crate::probe::{Flow, Operation, Probe};
use fastk1_coins::descriptor::Descriptor;
use fastk1_coins::message::{self, Scheme};
use fastk1_coins::{Address, AddressType, Coin, Wif};

/// Every operation on a secret.
pub const ALL: &[Operation] = &[
    Operation { name: "message signing", flow: Flow::Steered, run: signing },
    Operation { name: "WIF, with both checksums", flow: Flow::Long, run: wif },
    Operation { name: "private keys in descriptors", flow: Flow::Steered, run: descriptors },
];

fn wif(probe: &mut Probe) {
    for (coin, wif) in [(&Coin::BTC, Wif::new(key(probe, 0))), (&Coin::GRS, Wif::uncompressed(key(probe, 1)))]
    {
        let text = wif.encode(coin).expect("the coin has WIF");
        probe.keep(Wif::parse(coin, text.as_str()).expect("it was just written").secret_key());
        probe.keep(text.as_bytes());
    }
}

/// The public keys steer the addresses.
fn descriptors(probe: &mut Probe) {
    let wif = Wif::new(key(probe, 0)).encode(&Coin::BTC).expect("the coin has WIF");
    let xprv = master(probe).encode(&Coin::BTC.key_format());
    for (key, steps) in [(&wif, ""), (&xprv, "/1h/0/*"), (&xprv, "/*h")] {
        let parse =
            |end| Descriptor::parse(&Coin::BTC, &[" wpkh([01020304/5h]", key.as_str(), steps, end].concat());
        probe.keep(parse(")\n").and_then(|parsed| parsed.address(0)).expect("it is well formed").payload());
        parse(")#qqqqqqqq").expect_err("a checksum matches once in 2^40 times");
    }
}

/// The address and the signature steer these, and both are public.
fn signing(probe: &mut Probe) {
    let key = key(probe, 0);
    for (coin, kind, scheme) in [
        (&Coin::BTC, AddressType::P2pkh, Scheme::Bip137),
        (&Coin::BTC, AddressType::P2wpkh, Scheme::Bip322),
        (&Coin::BTC, AddressType::P2tr, Scheme::Bip322),
        (&Coin::ETH, AddressType::Eip55, Scheme::Eip191),
    ] {
        let address = Address::from_key(coin, kind, &key.public_key()).expect("the coin has this type");
        let signature = message::sign(scheme, &address, &key, b"a message", &probe.bytes(1));
        probe.keep(signature.expect("the address is the key's").as_bytes());
    }
}
