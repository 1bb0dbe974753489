//! Signatures equal the peer's, byte for byte.

use fastk1_schnorr::{Blinding, SigningKey};
use fastk1_testkit::batches::{assert_each, ranges};
use fastk1_testkit::{Rng, edges, for_each_backend, libsecp::Keypair};

#[test]
fn signatures_equal_the_peers_for_every_length_of_message() {
    let (edges, mut rng) = (edges::secrets(), Rng::new(1));
    for_each_backend(|_| {
        for length in (0..400).chain([10_000]) {
            let secret = if length % 2 == 0 { rng.secret() } else { *rng.pick(&edges) };
            let (message, entropy, peer) = (rng.vec(length), rng.runs(), Keypair::create(&secret).unwrap());
            let key = SigningKey::from_bytes(&secret).unwrap();
            let key = if length % 3 == 0 { key.with_blinding(Blinding::new(&rng.bytes())) } else { key };
            assert_eq!(key.verifying_key().to_bytes(), peer.public_key().x_only().0.serialize());
            assert_eq!(key.sign(&message, &entropy).to_bytes(), peer.sign(&message, &entropy), "{length}");
        }
    });
}

#[cfg(feature = "rand_core")]
#[test]
fn a_generator_supplies_32_bytes_of_entropy() {
    let (key, entropy) = (SigningKey::from_bytes(&[1; 32]).unwrap(), Rng::new(2).bytes());
    let signature = key.sign_with_rng(b"text", &mut fastk1_testkit::Replay(&entropy));
    assert_eq!(signature.to_bytes(), Keypair::create(&[1; 32]).unwrap().sign(b"text", &entropy));
}

#[test]
fn a_signing_key_prints_only_its_public_key() {
    let text = |byte| {
        let key = SigningKey::from_bytes(&[byte; 32]).unwrap().with_blinding(Blinding::new(&[byte; 32]));
        format!("{key:?}").replace(&fastk1_testkit::hex::encode(key.verifying_key().to_bytes()), "")
    };
    assert_eq!(text(1), text(2));
}

#[test]
fn a_batch_gives_the_peers_signatures_whichever_keys_are_blinded() {
    let mut rng = Rng::new(3);
    let case = |i: usize| {
        let (secret, message, entropy) = (rng.secret(), rng.vec(i), rng.bytes());
        let (key, peer) = (SigningKey::from_bytes(&secret).unwrap(), Keypair::create(&secret).unwrap());
        let key = if i % 11 == 3 { key.with_blinding(Blinding::new(&rng.bytes())) } else { key };
        (peer.sign(&message, &entropy), (key, message, entropy))
    };
    let (expected, owned): (Vec<_>, Vec<_>) = (0..150).map(case).unzip();
    let items: Vec<_> = owned.iter().map(|(key, message, entropy)| (key, message, entropy)).collect();
    for_each_backend(|_| {
        for range in ranges(items.len(), &[88]) {
            let signatures = fastk1_schnorr::sign_batch(&items[range.clone()]);
            assert_each(signatures.iter().map(|signature| signature.to_bytes()), &expected[range]);
        }
    });
}
