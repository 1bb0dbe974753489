//! Payments both ways with the `silentpayments` crate.

use crate::wallet::{Wallet, secret};
use fastk1_bip352::{InputKey, PublicKey, Row, SecretKey, Sender};
use fastk1_testkit::Rng;
use silentpayments::receiving::{Label, Receiver};
use silentpayments::secp256k1::{self as secp, Secp256k1};
use silentpayments::sending::generate_recipient_pubkeys;
use silentpayments::utils::receiving::{calculate_ecdh_shared_secret, calculate_tweak_data};
use silentpayments::utils::{OutPoint, sending::calculate_partial_secret};
use silentpayments::{Network, SilentPaymentCode, SpVersion};
use std::collections::BTreeSet;

const LABELS: [Option<u32>; 5] = [None, Some(3), Some(0), None, Some(3)];

fn theirs(key: &SecretKey) -> secp::SecretKey {
    secp::SecretKey::from_slice(key.to_bytes().as_bytes()).unwrap()
}

/// Each input's outpoint, its key, and whether it is Taproot.
struct Inputs(Vec<([u8; 36], SecretKey, bool)>);

impl Inputs {
    fn new(rng: &mut Rng) -> Self {
        Inputs((0..=rng.below(4)).map(|_| (rng.bytes(), secret(rng), rng.below(2) == 0)).collect())
    }

    fn outpoints(&self) -> Vec<OutPoint> {
        self.0.iter().map(|input| OutPoint::from_bytes(input.0)).collect()
    }

    fn their_tweak(&self) -> secp::PublicKey {
        let context = Secp256k1::signing_only();
        let keys = Vec::from_iter(self.0.iter().map(|(_, key, is_taproot)| match is_taproot {
            true => theirs(key).x_only_public_key(&context).0.public_key(secp::Parity::Even),
            false => theirs(key).public_key(&context),
        }));
        calculate_tweak_data(&Vec::from_iter(&keys), &self.outpoints()).unwrap()
    }
}

#[test]
fn we_find_what_the_peer_pays_to_our_addresses() {
    for rng in &mut (0..12).map(Rng::new).collect::<Vec<_>>() {
        let (wallet, inputs) = (Wallet::new(rng), Inputs::new(rng));
        let codes = LABELS.map(|m| wallet.address(m).to_string().parse::<SilentPaymentCode>().unwrap());
        let keys = Vec::from_iter(inputs.0.iter().map(|(_, key, is_taproot)| (theirs(key), *is_taproot)));
        let paid =
            generate_recipient_pubkeys(codes, calculate_partial_secret(&keys, &inputs.outpoints()).unwrap());
        let label = |code| LABELS[codes.iter().position(|ours| *ours == code).unwrap()];
        let (labels, outputs): (Vec<_>, Vec<_>) = (paid.unwrap().into_iter())
            .flat_map(|(code, keys)| keys.into_iter().map(move |key| (label(code), key.serialize())))
            .unzip();

        let tweak = PublicKey::from_bytes(&inputs.their_tweak().serialize()).unwrap();
        let payments = wallet.scanner().with_labels([3]).scan(&[Row { tweak, outputs: &outputs }]);
        assert_eq!((payments.len(), Vec::from_iter(payments.iter().map(|it| it.label()))), (5, labels));
    }
}

#[test]
fn the_peer_finds_and_can_spend_what_we_pay_to_its_addresses() {
    let context = Secp256k1::new();
    for rng in &mut (0..12).map(Rng::new).collect::<Vec<_>>() {
        let (scan_key, spend_key, inputs) = (theirs(&secret(rng)), theirs(&secret(rng)), Inputs::new(rng));
        let [scan, spend] = [scan_key, spend_key].map(|key| key.public_key(&context));
        let mut receiver =
            Receiver::new(SpVersion::ZERO, scan, spend, Label::new(scan_key, 0), Network::Testnet).unwrap();
        receiver.add_label(Label::new(scan_key, 3)).unwrap();
        let code = |m| match m {
            None => receiver.receiving_code(),
            Some(0) => receiver.change_code(),
            Some(m) => receiver.receiving_code_for_label(&Label::new(scan_key, m)).unwrap(),
        };

        let sender = Sender::new(inputs.0.iter().map(|(outpoint, key, is_taproot)| {
            (*outpoint, if *is_taproot { InputKey::Taproot(key) } else { InputKey::Compressed(key) })
        }));
        let outputs = sender.unwrap().outputs(&LABELS.map(|m| code(m).to_string().parse().unwrap())).unwrap();
        let outputs = Vec::from_iter(
            outputs.iter().map(|key| secp::XOnlyPublicKey::from_slice(&key.to_bytes()).unwrap()),
        );

        let found = receiver
            .scan_transaction(&calculate_ecdh_shared_secret(&inputs.their_tweak(), &scan_key), &outputs);
        let tweaks = found.unwrap().into_values().flat_map(|found| found.into_values());
        let spendable =
            tweaks.map(|tweak| spend_key.add_tweak(&tweak).unwrap().x_only_public_key(&context).0);
        assert_eq!(BTreeSet::from_iter(spendable), BTreeSet::from_iter(outputs));
    }
}
