//! The `signature` feature of `fastk1-ecdsa` and `fastk1-schnorr`: generic code gets the same bytes as from `k256`.

use fastk1_ecdsa as ecdsa;
use fastk1_schnorr as schnorr;
use fastk1_testkit::{Replay, Rng};
use signature::hazmat::{PrehashSigner, PrehashVerifier, RandomizedPrehashSigner};
use signature::{Keypair, RandomizedSigner, SignatureEncoding, Signer, Verifier};

/// Signs in each of the four ways, and checks that each signature verifies only for its own message.
fn signatures<K, S>(key: K, message: &[u8], digest: &[u8; 32], entropy: &[u8; 32]) -> [Vec<u8>; 4]
where
    K: Keypair + Signer<S> + RandomizedSigner<S> + PrehashSigner<S> + RandomizedPrehashSigner<S>,
    K::VerifyingKey: Verifier<S> + PrehashVerifier<S>,
    S: SignatureEncoding,
{
    let signatures = [
        key.sign(message),
        key.sign_with_rng(&mut Replay(entropy), message),
        key.sign_prehash(digest).unwrap(),
        key.sign_prehash_with_rng(&mut Replay(entropy), digest).unwrap(),
    ];
    let (encoded, key) =
        (signatures.map(|signature| signature.to_bytes().as_ref().to_vec()), key.verifying_key());
    for (i, bytes) in encoded.iter().enumerate() {
        let signature = S::try_from(bytes).ok().unwrap();
        assert_eq!(key.verify(message, &signature).is_ok(), i < 2);
        assert_eq!(key.verify_prehash(digest, &signature).is_ok(), i >= 2);
    }
    encoded
}

#[test]
fn signatures_equal_the_peers() {
    let mut rng = Rng::new(1);
    for length in [0, 1, 32, 100] {
        let (secret, message, digest, entropy) = (rng.secret(), rng.vec(length), rng.bytes(), rng.bytes());
        let (ours, peer) =
            (ecdsa::SigningKey::from_bytes(&secret), k256::ecdsa::SigningKey::from_slice(&secret));
        assert_eq!(
            signatures::<_, ecdsa::Signature>(ours.unwrap(), &message, &digest, &entropy),
            signatures::<_, k256::ecdsa::Signature>(peer.unwrap(), &message, &digest, &entropy)
        );
        let (ours, peer) =
            (schnorr::SigningKey::from_bytes(&secret), k256::schnorr::SigningKey::from_slice(&secret));
        assert_eq!(
            signatures::<_, schnorr::Signature>(ours.unwrap(), &message, &digest, &entropy),
            signatures::<_, k256::schnorr::Signature>(peer.unwrap(), &message, &digest, &entropy)
        );
    }
}

#[test]
fn an_ecdsa_prehash_has_32_bytes_and_a_signature_64() {
    let key = ecdsa::SigningKey::from_bytes(&[1; 32]).unwrap();
    let signed: (ecdsa::Signature, ecdsa::RecoveryId) = key.sign_prehash(&[2; 32]).unwrap();
    assert_eq!(signed, key.sign_recoverable(&[2; 32]));
    for prehash in [&[2; 31][..], &[2; 33]] {
        assert!(PrehashSigner::<ecdsa::Signature>::sign_prehash(&key, prehash).is_err());
        assert!(key.sign_prehash_with_rng(&mut Replay(&[0; 32]), prehash).is_err());
        assert!(key.verifying_key().verify_prehash(prehash, &signed.0).is_err());
    }
    for bytes in [&[1; 63][..], &[1; 65], &[0xff; 64]] {
        assert!(ecdsa::Signature::try_from(bytes).is_err() && schnorr::Signature::try_from(bytes).is_err());
    }
}
