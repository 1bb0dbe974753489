//! ElligatorSwift equals libsecp256k1's, byte for byte.

use fastk1_bip324::{EllSwift, Role, SecretKey};
use fastk1_testkit::libsecp::{PublicKey, ellswift};
use fastk1_testkit::{Rng, edges, for_each_backend, hex, numbers, vectors};

fn assert_decodes_as_the_peer(bytes: &[u8; 64], secret: &[u8; 32]) {
    let (theirs, key) = (EllSwift::from_bytes(bytes), SecretKey::from_bytes(secret).unwrap());
    let decoded = ellswift::decode(bytes);
    assert_eq!(theirs.public_key().to_bytes(), decoded.serialize());
    assert_eq!(theirs.ecdh_x(&key).as_bytes(), &decoded.ecdh_point(secret).unwrap()[..32]);
}

#[test]
fn the_bips_decodings_pass_and_exchange_keys() {
    let Some(rows) = vectors::csv("bip324/ellswift_decode_test_vectors.csv") else { return };
    for_each_backend(|_| {
        for row in &rows {
            let bytes = hex::array(&row["ellswift"]);
            assert_eq!(hex::encode(&EllSwift::from_bytes(&bytes).public_key().to_bytes()[1..]), row["x"]);
            assert_decodes_as_the_peer(&bytes, &[7; 32]);
        }
    });
}

#[test]
fn any_bytes_decode_as_in_the_peer() {
    let (integers, secrets, mut rng) = (edges::integers(), edges::secrets(), Rng::new(1));
    for_each_backend(|_| {
        for i in 0..200 {
            let halves = [1, 2]
                .map(|bit| if i & bit == 0 { rng.bytes() } else { numbers::to_bytes(rng.pick(&integers)) });
            let secret = if i & 4 == 0 { rng.secret() } else { *rng.pick(&secrets) };
            assert_decodes_as_the_peer(halves.as_flattened().try_into().unwrap(), &secret);
        }
    });
}

#[test]
fn encodings_and_shared_secrets_equal_the_peers() {
    let (secrets, mut rng) = (edges::secrets(), Rng::new(2));
    for_each_backend(|_| {
        for i in 0..100 {
            let (secret, entropy) =
                (if i % 2 == 0 { rng.secret() } else { *rng.pick(&secrets) }, rng.bytes());
            let key = SecretKey::from_bytes(&secret).unwrap();
            let ours = EllSwift::from_secret_key(&key, &entropy);
            assert_eq!(Some(ours.to_bytes()), ellswift::create(&secret, &entropy));
            assert_eq!(ours.public_key(), key.public_key());
            assert_eq!(
                EllSwift::from_public_key(&key.public_key(), &entropy).to_bytes(),
                ellswift::encode(&PublicKey::create(&secret).unwrap(), &entropy)
            );

            let (a, b) = (ours.to_bytes(), rng.bytes());
            for (role, encodings) in [(Role::Initiator, [&a, &b]), (Role::Responder, [&b, &a])] {
                assert_eq!(
                    Some(*EllSwift::shared_secret(role, &key, &ours, &EllSwift::from_bytes(&b)).as_bytes()),
                    ellswift::shared_secret(encodings, &secret, role == Role::Responder)
                );
            }
        }
    });
}
