//! Hashes, and the limit on an item's length.

use crate::engines::*;
use fastk1_gpu_abi::{Error, MAX_ITEM_LEN, Packet};
use fastk1_testkit::{Rng, hex};

#[test]
fn digests_of_every_length_equal_the_cpus() {
    let rng = &mut Rng::new(1);
    let messages = Vec::from_iter((0..200).chain([100_001]).map(|length| rng.vec(length)));
    let digests = agreed_at_awkward_sizes(&messages, |engine, messages| engine.hash160(messages));
    assert_eq!(hex::encode(digests[0]), "b472a266d0bd89c13706a4132ccfb16f7c3b9fcb");
    let digests = agreed_at_awkward_sizes(&messages, |engine, messages| engine.sha256d(messages));
    assert_eq!(hex::encode(digests[0]), "5df6e0e2761359d30a8275058e299fcc0381534545f55cf43e41983f5d4c9456");
    for tag in [&b""[..], b"TapLeaf"] {
        let digests =
            agreed_at_awkward_sizes(&messages, |engine, messages| engine.tagged_hash(tag, messages));
        let tag = fastk1_hash::sha256(tag);
        assert_eq!(digests[77], fastk1_hash::sha256(&[&tag[..], &tag, &messages[77]].concat()));
    }
}

#[test]
fn the_longest_message_is_hashed_and_a_longer_item_is_refused() {
    let long = &vec![7; MAX_ITEM_LEN + 1][..];
    agreed(|engine| engine.sha256d(&[&long[1..]]));
    for engine in engines() {
        let packet =
            |associated, text| Packet { key: &[0; 32], nonce: [0; 12], associated, text, tag: [0; 16] };
        let errors = [
            engine.hash160(&[long]).unwrap_err(),
            engine.verify_schnorr(&[([0; 32], long, [0; 64])]).unwrap_err(),
            engine.verify_taproot(&[([0; 32], long, &[][..])]).unwrap_err(),
            engine.verify_knowledge(&[([0; 33], [0; 33], long, [0; 66])]).unwrap_err(),
            engine.encrypt_packets(&mut [packet(long, &mut [])]).unwrap_err(),
            engine
                .decrypt_packets(&mut [Packet { text: &mut long.to_vec(), ..packet(&[], &mut []) }])
                .unwrap_err(),
        ];
        assert!(
            errors.iter().all(|error| matches!(error, Error::TooLarge { limit: MAX_ITEM_LEN, .. })),
            "{errors:?}"
        );
    }
}
