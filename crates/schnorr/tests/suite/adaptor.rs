//! Adaptor signatures end in signatures that libsecp256k1 accepts.

use fastk1_keys::PointError;
use fastk1_schnorr::adaptor::{Error, PreSignature};
use fastk1_schnorr::{Keypair, SecretKey, Signature, SigningKey, VerifyingKey};
use fastk1_testkit::{Rng, edges, for_each_backend, libsecp::XOnlyKey};
use std::collections::BTreeSet;

fn pair(secret: &[u8; 32]) -> (Keypair, VerifyingKey) {
    let pair = Keypair::new(SecretKey::from_bytes(secret).unwrap());
    let key = pair.public_key().x_only().0.into();
    (pair, key)
}

#[test]
fn an_adapted_signature_is_valid_and_reveals_the_secret_at_every_parity() {
    let (edges, mut rng) = (edges::secrets(), Rng::new(1));
    for_each_backend(|_| {
        let mut parities = BTreeSet::new();
        for length in 0..100 {
            let mut secret = || if rng.below(2) == 0 { rng.secret() } else { *rng.pick(&edges) };
            let ((signer, key), (lock, _)) = (pair(&secret()), pair(&secret()));
            let (message, point) = (rng.vec(length), lock.public_key());
            let pre = PreSignature::sign(&signer, &message, &point, &rng.bytes());
            assert_eq!(PreSignature::from_bytes(&pre.to_bytes()), Ok(pre));
            assert_eq!(pre.verify(&key, &message, &point), Ok(()));

            let (peer, signature) = (XOnlyKey::parse(&key.to_bytes()).unwrap(), pre.adapt(lock.secret_key()));
            assert!(peer.verify(&message, &signature.to_bytes()));
            assert!(!peer.verify(&message, pre.to_bytes().last_chunk().unwrap()));
            assert_eq!(pre.extract(&signature, &point).as_ref(), Ok(lock.secret_key()));
            parities.insert([signer.public_key().to_bytes()[0], point.to_bytes()[0], pre.to_bytes()[0]]);
        }
        assert_eq!(parities.len(), 8);
    });
}

#[test]
fn a_pre_signature_fits_one_key_message_and_point() {
    let ((signer, key), (lock, other_key)) = (pair(&[1; 32]), pair(&[2; 32]));
    let point = lock.public_key();
    let pre = PreSignature::sign(&signer, b"text", &point, &[0; 32]);
    assert_eq!(pre.verify(&other_key, b"text", &point), Err(Error::Mismatch));
    assert_eq!(pre.verify(&key, b"test", &point), Err(Error::Mismatch));
    assert_eq!(pre.verify(&key, b"text", &point.negate()), Err(Error::Mismatch));
    for bit in 0..65 * 8 {
        let mut bytes = pre.to_bytes();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(PreSignature::from_bytes(&bytes).and_then(|pre| pre.verify(&key, b"text", &point)).is_err());
    }
}

#[test]
fn the_signers_nonce_changes_with_every_input() {
    let [(signer, _), (other, _)] = [pair(&[1; 32]), pair(&[2; 32])];
    let point = other.public_key();
    let inputs = [
        (&signer, b"a", point, 0),
        (&other, b"a", point, 0),
        (&signer, b"b", point, 0),
        (&signer, b"a", point.negate(), 0),
        (&signer, b"a", point, 1),
    ];
    let nonces = inputs.map(|(signer, message, point, entropy)| {
        let bytes = PreSignature::sign(signer, message, &point, &[entropy; 32]).to_bytes();
        let sum = fastk1_keys::PublicKey::from_bytes(&bytes[..33]).unwrap();
        fastk1_keys::PublicKey::sum([&sum, &point.negate()]).unwrap().x_only().0
    });
    assert_eq!(BTreeSet::from(nonces).len(), inputs.len());
}

#[test]
fn an_unrelated_signature_gives_no_secret() {
    let ((signer, _), (lock, _)) = (pair(&[1; 32]), pair(&[2; 32]));
    let point = lock.public_key();
    let pre = PreSignature::sign(&signer, b"text", &point, &[0; 32]);
    let plain = SigningKey::from(signer.clone()).sign(b"text", &[0; 32]);
    let unadapted = Signature::from_bytes(pre.to_bytes().last_chunk().unwrap()).unwrap();
    let mut other_r = pre.adapt(lock.secret_key()).to_bytes();
    other_r[31] ^= 1;
    for signature in
        [plain, unadapted, pre.adapt(signer.secret_key()), Signature::from_bytes(&other_r).unwrap()]
    {
        assert_eq!(pre.extract(&signature, &point), Err(Error::Unrelated));
    }
}

#[test]
fn a_malformed_pre_signature_is_refused_with_its_cause() {
    let mut bytes = [0xff; 65];
    assert_eq!(PreSignature::from_bytes(&bytes), Err(Error::Nonce(PointError::Prefix(0xff))));
    bytes[..33].copy_from_slice(&pair(&[1; 32]).0.public_key().to_bytes());
    assert_eq!(PreSignature::from_bytes(&bytes), Err(Error::OutOfRange));
}
