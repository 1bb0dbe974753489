//! Recovery and verification, on good, malleated and impossible signatures.

use alloy_consensus::crypto::SECP256K1N_HALF;
use alloy_primitives::{B256, Signature, U256};
use fastk1_ethereum::{Provider, SigningKey, sign};
use fastk1_testkit::Rng;

/// Each (public key, hash, signature). No point has x = 5.
fn cases() -> Vec<([u8; 65], B256, Signature)> {
    let (mut rng, n) = (Rng::new(1), SECP256K1N_HALF * U256::from(2) + U256::ONE);
    let mut cases = Vec::new();
    for hash in [B256::ZERO, n.into(), B256::repeat_byte(0xff), B256::new(rng.bytes())] {
        let key = SigningKey::from_bytes(&rng.secret()).unwrap();
        let (public, good) = (key.verifying_key().public_key().to_uncompressed(), sign(&key, &hash));
        let (r, s, five) = (good.r(), good.s(), U256::from(5));
        let pairs =
            [(r, s), (r, n - s), (r, five), (five, s), (U256::ZERO, s), (r, U256::ZERO), (n, s), (r, n)];
        let signatures = pairs.iter().flat_map(|&(r, s)| [false, true].map(|odd| Signature::new(r, s, odd)));
        cases.extend(signatures.map(|signature| (public, hash, signature)));
    }
    // With R = G and s equal to the hash, the key would be infinity.
    let generator = SigningKey::from_bytes(&U256::ONE.to_be_bytes()).unwrap().verifying_key().public_key();
    let infinite = Signature::new(U256::from_be_slice(&generator.to_bytes()[1..]), U256::from(9), false);
    cases.push((generator.to_uncompressed(), U256::from(9).into(), infinite));
    cases
}

#[cfg(feature = "alloy")]
#[test]
fn alloys_hook_answers_as_alloy_does() {
    use alloy_consensus::crypto::{CryptoProvider, secp256k1 as peer};

    let (mut recovered, mut verified) = (0, 0);
    for (mut key, hash, signature) in cases() {
        let bytes = signature.as_rsy();
        let found = Provider.recover_signer_unchecked(&bytes, &hash).ok();
        assert_eq!(found, peer::recover_signer_unchecked(&signature, hash).ok(), "{signature:?}");
        recovered += usize::from(found.is_some());
        // The second key is off the curve.
        for _ in 0..2 {
            let found =
                Provider.verify_and_compute_signer_unchecked(&key, bytes.first_chunk().unwrap(), &hash).ok();
            assert_eq!(found, peer::verify_and_compute_signer_unchecked(&key, &signature, hash).ok());
            verified += usize::from(found.is_some());
            key[64] ^= 1;
        }
    }
    assert_eq!((recovered, verified), (24, 16));
    assert!(Provider.recover_signer_unchecked(&cases()[0].2.as_bytes(), &[0; 32]).is_err(), "27 is no id");
}

#[cfg(feature = "revm")]
#[test]
fn the_installed_precompile_answers_as_revms_own_does() {
    use revm_precompile::{Crypto, DefaultCrypto, secp256k1::ec_recover_run};

    assert!(revm_precompile::install_crypto(Provider));
    let mut recovered = 0;
    for (_, hash, signature) in cases() {
        let [compact @ .., id] = signature.as_rsy();
        let expected = DefaultCrypto.secp256k1_ecrecover(&compact, id, &hash);
        assert_eq!(Provider.secp256k1_ecrecover(&compact, id, &hash), expected, "{signature:?}");
        let input = [&hash[..], &B256::with_last_byte(27 + id)[..], &compact].concat();
        let output = ec_recover_run(&input, 3000).unwrap().bytes;
        assert_eq!(&output[..], expected.as_ref().map_or(&[][..], |word| word));
        recovered += usize::from(expected.is_ok());
    }
    assert_eq!(recovered, 24);
}
