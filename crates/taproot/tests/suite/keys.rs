//! Output keys, singly and in batches.

use bitcoin::{TapNodeHash, hashes::Hash, key::TapTweak, secp256k1};
use fastk1_taproot::*;
use fastk1_testkit::{Rng, batches, for_each_backend};

#[test]
fn output_keys_equal_the_peers_singly_and_in_batches() {
    let (mut rng, context) = (Rng::new(1), secp256k1::Secp256k1::new());
    let secrets = Vec::from_iter((0..1030).map(|_| SecretKey::from_bytes(&rng.secret()).unwrap()));
    let keys = SecretKey::public_key_batch(&secrets).into_iter();
    let items = Vec::from_iter(keys.map(|key| (key.x_only().0, (rng.below(2) == 0).then(|| rng.bytes()))));
    let expected = Vec::from_iter(items.iter().map(|(internal, root)| {
        let internal = secp256k1::XOnlyPublicKey::from_slice(&internal.to_bytes()).unwrap();
        let (key, parity) = internal.tap_tweak(&context, root.map(TapNodeHash::from_byte_array));
        (key.serialize(), parity.to_u8())
    }));
    let plain = |result: Result<(XOnlyPublicKey, Parity), _>| {
        result.map(|(key, odd)| (key.to_bytes(), odd as u8)).unwrap()
    };
    for_each_backend(|_| {
        for ((secret, (internal, root)), expected) in secrets.iter().zip(&items).zip(&expected).take(30) {
            assert_eq!(plain(output_key(internal, root.as_ref())), *expected);
            let pair = tweak_keypair(&Keypair::new(secret.clone()), root.as_ref()).unwrap();
            assert_eq!(plain(Ok(pair.secret_key().public_key().x_only())), *expected);
        }
        for range in batches::ranges(items.len(), &[64]) {
            batches::assert_each(
                output_key_batch(&items[range.clone()]).into_iter().map(plain),
                &expected[range],
            );
        }
    });
}

#[test]
fn the_unspendable_key_is_the_hash_of_the_generator() {
    let generator = SecretKey::from_bytes(&secp256k1::constants::ONE).unwrap().public_key();
    assert_eq!(UNSPENDABLE_KEY, fastk1_hash::sha256(&generator.to_uncompressed()));
    assert!(XOnlyPublicKey::from_bytes(&UNSPENDABLE_KEY).is_ok());
}
