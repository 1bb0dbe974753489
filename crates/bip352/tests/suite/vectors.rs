//! BIP-352's sending and receiving vectors, whole.

use crate::tweaks::tweak;
use fastk1_bip352::{Address, Error, InputKey, Network, Row, Scanner, SecretKey, Sender};
use fastk1_testkit::serde_json::Value;
use fastk1_testkit::{block, for_each_backend, hex, libsecp, vectors};
use sha2::{Digest, Sha256};
use std::collections::BTreeSet;

fn cases(side: &str) -> Option<Vec<Value>> {
    let file = vectors::json("bip352/send_and_receive_test_vectors.json")?;
    Some(list(&file).flat_map(|case| list(&case[side]).cloned()).collect())
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn secret(value: &Value) -> SecretKey {
    SecretKey::from_bytes(&hex::array(text(value))).unwrap()
}

#[test]
fn every_sending_vector_gives_its_outputs_or_fails() {
    let Some(cases) = cases("sending") else { return };
    assert_eq!(cases.len(), 28);
    let mut failures = Vec::new();
    for (i, case) in cases.iter().enumerate() {
        let vin = list(&case["given"]["vin"]);
        let vin =
            Vec::from_iter(vin.map(|vin| (block::Input::from_vector(vin), secret(&vin["private_key"]))));
        let inputs = vin.iter().map(|(input, key)| match (input.eligible_key(), input.prevout_script[0]) {
            (None, _) => (input.outpoint, InputKey::Ineligible),
            (_, 0x51) => (input.outpoint, InputKey::Taproot(key)),
            _ => (input.outpoint, InputKey::Compressed(key)),
        });
        let mut recipients = Vec::new();
        for recipient in list(&case["given"]["recipients"]) {
            let address: Address = text(&recipient["address"]).parse().unwrap();
            assert_eq!(recipient["scan_pub_key"], hex::encode(address.scan_key().to_bytes()));
            assert_eq!(recipient["spend_pub_key"], hex::encode(address.spend_key().to_bytes()));
            recipients.extend(vec![address; recipient["count"].as_u64().unwrap_or(1) as usize]);
        }
        let outputs = Sender::new(inputs).and_then(|sender| sender.outputs(&recipients));
        failures.extend(outputs.as_ref().err().copied());
        let outputs = BTreeSet::from_iter(outputs.iter().flatten().map(|key| hex::encode(key.to_bytes())));
        let is_ours = |set| outputs == list(set).map(|key| text(key).to_owned()).collect();
        assert!(list(&case["expected"]["outputs"]).any(is_ours), "case {i}");
    }
    assert_eq!(failures, [Error::NoEligibleInput, Error::KeysCancel, Error::TooManyOutputs(2323)]);
}

#[test]
fn every_receiving_vector_gives_its_addresses_outputs_tweaks_and_signatures() {
    let Some(cases) = cases("receiving") else { return };
    assert_eq!(cases.len(), 29);
    for_each_backend(|_| cases.iter().enumerate().for_each(|(i, case)| receive(i, case)));
}

fn receive(i: usize, case: &Value) {
    let (given, expected) = (&case["given"], &case["expected"]);
    let [scan_key, spend_key] =
        ["scan_priv_key", "spend_priv_key"].map(|key| secret(&given["key_material"][key]));
    let labels = Vec::from_iter(list(&given["labels"]).map(|m| m.as_u64().unwrap() as u32));
    let scanner = Scanner::new(scan_key, spend_key.public_key()).with_labels(labels.clone());

    let labelled = labels.iter().map(|&m| scanner.labelled_address(Network::Mainnet, m).unwrap());
    let addresses = [scanner.address(Network::Mainnet)].into_iter().chain(labelled);
    assert!(
        addresses.map(|address| address.to_string()).eq(list(&expected["addresses"]).map(text)),
        "case {i}"
    );

    let outputs = Vec::from_iter(list(&given["outputs"]).map(|output| hex::array(text(output))));
    let tweak = tweak(&Vec::from_iter(list(&given["vin"]).map(block::Input::from_vector)));
    let payments = scanner.scan(tweak.map(|tweak| Row { tweak, outputs: &outputs }).as_slice());
    if let Some(count) = expected.get("n_outputs") {
        return assert_eq!(*count, payments.len(), "case {i}");
    }
    let (message, entropy) = (Sha256::digest("message"), Sha256::digest("random auxiliary data").into());
    let found = payments.iter().map(|payment| {
        let key = payment.keypair(&spend_key).unwrap().secret_key().to_bytes();
        let signature = libsecp::Keypair::create(key.as_bytes()).unwrap().sign(&message, &entropy);
        [&payment.output_key()[..], payment.tweak(), &signature].map(hex::encode)
    });
    let fields =
        |paid: &Value| ["pub_key", "priv_key_tweak", "signature"].map(|name| text(&paid[name]).to_owned());
    assert_eq!(BTreeSet::from_iter(found), list(&expected["outputs"]).map(fields).collect(), "case {i}");
}
