//! Tweaks and sums, those that cancel included.

use fastk1_keys::{KeyError, Keypair, Parity, PublicKey, SecretKey};
use fastk1_testkit::numbers::{from_bytes, n, to_bytes};
use fastk1_testkit::{Rng, edges, for_each_backend, libsecp};

/// Secrets, each with tweaks that are ordinary, out of range, zero, and that double or cancel it.
fn cases() -> Vec<([u8; 32], [u8; 32])> {
    let (edges, mut rng, mut cases) = (edges::secrets(), Rng::new(1), Vec::new());
    for i in 0..100 {
        let secret = if i % 2 == 0 { rng.secret() } else { *rng.pick(&edges) };
        let minus = libsecp::secret_negate(&secret).unwrap();
        let tweaks = [rng.secret(), *rng.pick(&edges), to_bytes(&n()), [0xff; 32], [0; 32], secret, minus];
        cases.extend(tweaks.map(|tweak| (secret, tweak)));
    }
    cases
}

/// The peer's result, with the cause that its refusal must have.
fn expect<T>(result: Option<T>, tweak: &[u8; 32]) -> Result<T, KeyError> {
    result.ok_or(if from_bytes(tweak) < n() { KeyError::Cancelled } else { KeyError::TweakOutOfRange })
}

#[test]
fn secret_and_public_tweaks_equal_the_peers() {
    for_each_backend(|_| {
        for (secret, t) in &cases() {
            let (key, peer) =
                (SecretKey::from_bytes(secret).unwrap(), libsecp::PublicKey::create(secret).unwrap());
            assert_eq!(
                [key.add_tweak(t), key.mul_tweak(t)].map(|key| key.map(|key| *key.to_bytes().as_bytes())),
                [libsecp::secret_tweak_add(secret, t), libsecp::secret_tweak_mul(secret, t)]
                    .map(|k| expect(k, t)),
            );
            let key = key.public_key();
            assert_eq!(
                [key.add_tweak(t), key.mul_tweak(t)].map(|key| key.map(|key| key.to_bytes())),
                [peer.tweak_add(t), peer.tweak_mul(t)].map(|key| expect(key.map(|key| key.serialize()), t)),
            );
        }
    });
}

#[test]
fn taproot_tweaks_equal_the_peers() {
    for_each_backend(|_| {
        for (secret, t) in &cases() {
            let pair = Keypair::new(SecretKey::from_bytes(secret).unwrap());
            let peer = libsecp::Keypair::create(secret).unwrap().x_only_tweak_add(t);
            let expected = expect(peer.map(|peer| (peer.secret(), peer.public_key().serialize())), t);
            let parts =
                |pair: Keypair| (*pair.secret_key().to_bytes().as_bytes(), pair.public_key().to_bytes());
            assert_eq!(pair.add_x_only_tweak(t).map(parts), expected);

            let internal = pair.public_key().x_only().0;
            let output = internal.add_tweak(t).map(|(x, parity)| x.public_key(parity).to_bytes());
            assert_eq!(output, expected.map(|(_, key)| key));
            let peer_internal = libsecp::XOnlyKey::parse(&internal.to_bytes()).unwrap();
            for x in
                [peer.map_or([0; 32], |peer| peer.public_key().x_only().0.serialize()), internal.to_bytes()]
            {
                for (parity, odd) in [(Parity::Even, false), (Parity::Odd, true)] {
                    assert_eq!(
                        internal.check_tweak(t, &x, parity),
                        peer_internal.tweak_add_check(t, &x, odd)
                    );
                }
            }
        }
    });
}

#[test]
fn only_a_whole_sum_must_not_cancel() {
    let mut rng = Rng::new(2);
    let pool = [rng.secret(), rng.secret()].map(|k| [k, libsecp::secret_negate(&k).unwrap()]).concat();
    for_each_backend(|_| {
        for i in 0..200 {
            let secrets: Vec<_> = (0..i % 6).map(|_| rng.pick(&pool)).collect();
            let peers: Vec<_> = secrets.iter().map(|k| libsecp::PublicKey::create(k).unwrap()).collect();
            let expected =
                libsecp::PublicKey::combine(&peers).map(|sum| sum.serialize()).ok_or(KeyError::Cancelled);
            let keys: Vec<_> = secrets.iter().map(|k| SecretKey::from_bytes(k).unwrap()).collect();
            assert_eq!(SecretKey::sum(&keys).map(|sum| sum.public_key().to_bytes()), expected);
            assert_eq!(
                PublicKey::sum(&SecretKey::public_key_batch(&keys)).map(|sum| sum.to_bytes()),
                expected
            );
        }
    });
}
