//! Schnorr signatures, against BIP-340's vectors and libsecp256k1.

use crate::run::{DIGEST, Outcome, SECRET, public_key, run, run_with};
use fastk1_testkit::{
    Rng, hex,
    libsecp::{Keypair, XOnlyKey},
    vectors,
};

fn verify(digest: &str, key: &str, signature: &str) -> Outcome {
    run(&format!("verify --scheme schnorr --digest={digest} --pubkey {key} --signature {signature}"))
}

#[test]
fn bip340_vectors() {
    let Some(rows) = vectors::csv("bip340/test-vectors.csv") else { return };
    for row in rows {
        let [secret, key, entropy, digest, signature] =
            ["secret key", "public key", "aux_rand", "message", "signature"].map(|name| &row[name]);
        let outcome = verify(digest, key, signature);
        if digest.len() != 64 {
            outcome.assert_fails(2, "bad --digest");
        } else if XOnlyKey::parse(&hex::array(key)).is_none() {
            outcome.assert_fails(2, "invalid public key");
        } else {
            assert_eq!(outcome.verdict(), row["verification result"] == "TRUE", "{row:?}");
            if !secret.is_empty() {
                let sign = format!("sign --scheme schnorr --digest {digest} --entropy {entropy}");
                assert_eq!(run_with(&sign, secret).printed(), signature.to_lowercase());
                assert_eq!(run_with("pubkey --x-only", secret).printed(), key.to_lowercase());
            }
        }
    }
}

#[test]
fn signatures_equal_libsecp256k1s_and_verify_under_both_forms_of_the_key() {
    let mut rng = Rng::new(2);
    for _ in 0..16 {
        let (secret, digest, entropy) = (rng.secret(), rng.bytes::<32>(), rng.bytes());
        let pair = Keypair::create(&secret).unwrap();
        let (key, signature) =
            (hex::encode(pair.public_key().serialize()), hex::encode(pair.sign(&digest, &entropy)));
        let digest = hex::encode(digest);
        let sign = format!("sign --scheme schnorr --digest {digest} --entropy {}", hex::encode(entropy));
        assert_eq!(run_with(&sign, hex::encode(secret)).printed(), signature);
        assert!(verify(&digest, &key, &signature).verdict());
        assert!(verify(&digest, &key[2..], &signature).verdict());
        verify(DIGEST, &key, &signature).assert_fails(1, "does not match");
    }
}

#[test]
fn signing_takes_fresh_randomness_by_default() {
    let key = XOnlyKey::parse(&hex::array(&public_key()[2..])).unwrap();
    let sign = || hex::array(run_with(&format!("sign --scheme schnorr --digest {DIGEST}"), SECRET).printed());
    let (first, second) = (sign(), sign());
    assert_ne!(first, second);
    assert!([first, second].iter().all(|signature| key.verify(&hex::decode(DIGEST), signature)));
}

#[test]
fn bad_lengths_exit_with_2_and_values_out_of_range_with_1() {
    verify(DIGEST, &public_key()[4..], &DIGEST.repeat(2)).assert_fails(2, "or 33 (compressed), not 31");
    verify(DIGEST, &public_key(), DIGEST).assert_fails(2, "64 bytes, not 32");
    verify(DIGEST, &public_key(), &"ff".repeat(64)).assert_fails(1, "not below");
}
