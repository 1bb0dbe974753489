//! Signatures and addresses.

use alloy_consensus::crypto::secp256k1::{recover_signer, sign_message};
use alloy_primitives::B256;
use fastk1_ethereum::{SigningKey, address, sign};
use fastk1_testkit::Rng;

#[test]
fn signatures_equal_alloys_and_recover_to_the_keys_address() {
    let mut rng = Rng::new(1);
    for _ in 0..20 {
        let (secret, hash) = (rng.secret(), B256::new(rng.bytes()));
        let key = SigningKey::from_bytes(&secret).unwrap();
        assert_eq!(sign(&key, &hash), sign_message(secret.into(), hash).unwrap());
        assert_eq!(recover_signer(&sign(&key, &hash), hash).unwrap(), address(&key.verifying_key()));
    }
}
