//! Signatures equal the peer's, byte for byte.

use fastk1_ecdsa::{Blinding, SignOptions, SigningKey};
use fastk1_testkit::batches::{assert_each, ranges};
use fastk1_testkit::libsecp::{PublicKey, RecoverableSignature};
use fastk1_testkit::{Rng, edges, for_each_backend, numbers::to_bytes};

/// Calls `test` with random and edge secrets and digests. Some keys are blinded.
fn for_each_case(mut test: impl FnMut(&SigningKey, &[u8; 32], &[u8; 32])) {
    let (secrets, digests, mut rng) = (edges::secrets(), edges::integers(), Rng::new(1));
    for_each_backend(|_| {
        for i in 0..300 {
            let secret = if i % 2 == 0 { rng.secret() } else { *rng.pick(&secrets) };
            let digest = *[rng.bytes(), to_bytes(rng.pick(&digests)), [0; 32], [0xff; 32]]
                .get(i % 5)
                .unwrap_or(&secret);
            let key = SigningKey::from_bytes(&secret).unwrap();
            let key = if i % 3 == 0 { key.with_blinding(Blinding::new(&rng.bytes())) } else { key };
            test(&key, &secret, &digest);
        }
    });
}

fn sign(key: &SigningKey, digest: &[u8; 32], options: SignOptions) -> ([u8; 64], u8) {
    let (signature, id) = key.sign_with(digest, &options);
    (signature.to_bytes(), id.to_u8())
}

fn peer(secret: &[u8; 32], digest: &[u8; 32], entropy: Option<&[u8; 32]>) -> ([u8; 64], u8) {
    RecoverableSignature::sign(secret, digest, entropy).unwrap().serialize()
}

#[test]
fn plain_signatures_and_recovery_ids_equal_the_peers() {
    for_each_case(|key, secret, digest| {
        let (expected, (signature, id)) = (peer(secret, digest, None), key.sign_recoverable(digest));
        assert_eq!((signature.to_bytes(), id.to_u8()), expected);
        assert_eq!(key.sign(digest).to_bytes(), expected.0);
        assert_eq!(key.verifying_key().to_bytes(), PublicKey::create(secret).unwrap().serialize());
    });
}

#[test]
fn extra_entropy_enters_as_in_the_peer_even_if_it_is_zero() {
    let mut rng = Rng::new(2);
    for_each_case(|key, secret, digest| {
        for entropy in [rng.bytes(), [0; 32]] {
            assert_eq!(
                sign(key, digest, SignOptions::new().entropy(&entropy)),
                peer(secret, digest, Some(&entropy))
            );
        }
    });
}

#[test]
fn low_r_follows_bitcoin_cores_counter() {
    for_each_case(|key, secret, digest| {
        let attempt = |counter: u32| {
            let mut entropy = [0; 32];
            entropy[..4].copy_from_slice(&counter.to_le_bytes());
            peer(secret, digest, (counter > 0).then_some(&entropy))
        };
        let expected = (0..).map(attempt).find(|(signature, _)| signature[0] < 0x80);
        assert_eq!(Some(sign(key, digest, SignOptions::new().low_r())), expected);
    });
}

#[test]
fn low_r_with_entropy_mixes_the_counter_into_it() {
    for_each_case(|key, secret, digest| {
        let attempt = |counter: u8| {
            peer(secret, digest, Some(&std::array::from_fn(|i| if i == 0 { 9 ^ counter } else { 9 })))
        };
        let expected = (0..=255).map(attempt).find(|(signature, _)| signature[0] < 0x80);
        assert_eq!(Some(sign(key, digest, SignOptions::new().low_r().entropy(&[9; 32]))), expected);
    });
}

#[test]
fn keys_and_options_print_no_secret() {
    let text = |byte| {
        let key = SigningKey::from_bytes(&[byte; 32]).unwrap().with_blinding(Blinding::new(&[byte; 32]));
        format!("{key:?} {:?}", SignOptions::new().entropy(&[byte; 32]))
    };
    assert_eq!(text(1), text(2));
}

#[test]
fn a_batch_gives_the_peers_signatures_whichever_keys_are_blinded() {
    let (edges, mut rng) = (edges::secrets(), Rng::new(7));
    let case = |i: usize| {
        let secret = if i.is_multiple_of(5) { *rng.pick(&edges) } else { rng.secret() };
        let (key, digest) = (SigningKey::from_bytes(&secret).unwrap(), [rng.bytes(), [0xff; 32]][i % 7 / 6]);
        let key = if i % 11 == 3 { key.with_blinding(Blinding::new(&rng.bytes())) } else { key };
        ((key, digest), peer(&secret, &digest, None))
    };
    let (owned, expected): (Vec<_>, Vec<_>) = (0..150).map(case).unzip();
    let items: Vec<_> = owned.iter().map(|(key, digest)| (key, *digest)).collect();
    for_each_backend(|_| {
        for range in ranges(items.len(), &[88]) {
            let signed = fastk1_ecdsa::sign_batch(&items[range.clone()], &SignOptions::new());
            assert_each(
                signed.iter().map(|(signature, id)| (signature.to_bytes(), id.to_u8())),
                &expected[range],
            );
        }
        for options in [SignOptions::new().low_r(), SignOptions::new().entropy(&[5; 32]).low_r()] {
            let singly = Vec::from_iter(items.iter().map(|(key, digest)| key.sign_with(digest, &options)));
            assert_each(fastk1_ecdsa::sign_batch(&items, &options), &singly);
        }
    });
}
