//! Signed messages. WIF is Base58, which is not constant-time, and so is not here.

use crate::keys::secrets::key;
use crate::probe::{Flow, Operation, Probe};
use fastk1_coins::message::{self, Scheme};
use fastk1_coins::{Address, AddressType, Coin};

/// Every operation on a secret.
pub const ALL: &[Operation] = &[Operation { name: "message signing", flow: Flow::Steered, run: signing }];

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
