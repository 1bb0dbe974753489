//! Misuse and cheating are refused, and a nonce can be stored.

use crate::{framed, nonce, pair};
use fastk1_musig2::*;
use fastk1_testkit::{Rng, hex};

fn three() -> ([Keypair; 3], AggregateKey<[PublicKey; 3]>) {
    let signers = [1, 2, 3].map(|byte| pair(&[byte; 32]));
    let key = AggregateKey::new(signers.each_ref().map(Keypair::public_key)).unwrap();
    (signers, key)
}

#[test]
fn aggregation_names_the_signer_of_a_wrong_partial_signature() {
    let ((signers, key), mut rng) = (three(), Rng::new(1));
    for culprit in 0..3 {
        let secrets = signers.each_ref().map(|signer| nonce(signer, &mut rng));
        let nonces = secrets.each_ref().map(SecretNonce::public_nonce);
        let sum = AggregateNonce::new(&nonces);
        let (session, other) = (Session::new(&key, &sum, b"agreed"), Session::new(&key, &sum, b"other"));
        let sign =
            |(i, secret)| if i == culprit { &other } else { &session }.sign(secret, &signers[i]).unwrap();
        let partials: Vec<_> = secrets.into_iter().enumerate().map(sign).collect();
        assert_eq!(session.aggregate(&partials, Some(&nonces)), Err(Error::InvalidPartialSignature(culprit)));
        assert_eq!(session.aggregate(&partials, None), Err(Error::InvalidSum));

        let locked = AdaptorSession::with_adaptor(&key, &sum, b"agreed", &signers[0].public_key());
        assert_eq!(locked.aggregate(&partials, Some(&nonces)), Err(Error::InvalidPartialSignature(0)));
        let too_few = Err(Error::MessageCount { expected: 3, found: 2 });
        assert_eq!(session.aggregate(&partials[1..], None), too_few);
        assert_eq!(session.aggregate(&partials, Some(&nonces[1..])), too_few);
        assert_eq!(session.verify_partial(3, &nonces[0], &partials[0]), Err(Error::UnknownSigner(3)));
    }
}

#[test]
fn a_wrong_aggregate_nonce_gives_no_signature_and_convicts_no_signer() {
    let ((signers, key), mut rng) = (three(), Rng::new(2));
    let secrets = signers.each_ref().map(|signer| nonce(signer, &mut rng));
    let nonces = secrets.each_ref().map(SecretNonce::public_nonce);
    let session = Session::new(&key, &AggregateNonce::from_bytes(&[0; 66]).unwrap(), b"");
    let partials: Vec<_> =
        secrets.into_iter().zip(&signers).map(|(k, signer)| session.sign(k, signer).unwrap()).collect();
    assert_eq!(session.aggregate(&partials, Some(&nonces)), Err(Error::InvalidSum));
}

#[test]
fn a_nonce_signs_only_for_its_own_key_and_a_key_only_in_its_group() {
    let ((signers, key), mut rng, stranger) = (three(), Rng::new(3), pair(&[9; 32]));
    let session = Session::new(&key, &AggregateNonce::new([&nonce(&stranger, &mut rng).public_nonce()]), b"");
    assert_eq!(session.sign(nonce(&signers[0], &mut rng), &signers[1]), Err(Error::NonceOfAnotherKey));
    assert_eq!(session.sign(nonce(&stranger, &mut rng), &stranger), Err(Error::NotASigner));
}

#[test]
fn entropy_serves_once() {
    let (mut entropy, signer) = ([5; 32], pair(&[1; 32]).public_key());
    let nonce = SecretNonce::new(&mut entropy, &signer, NonceInputs::new()).unwrap();
    assert_eq!(format!("{nonce:?}"), format!("SecretNonce {{ pair: .., signer: {signer:?} }}"));
    assert_eq!(SecretNonce::new(&mut entropy, &signer, NonceInputs::new()).unwrap_err(), Error::ZeroEntropy);
}

#[test]
fn a_nonce_stored_in_version_1_opens() {
    let stored = hex::decode(include_str!("../fixtures/nonce-v1.hex").trim());
    let nonce = SecretNonce::dangerous_from_bytes(&stored).unwrap();
    let points = [[1; 32], [2; 32]].map(|secret| pair(&secret).public_key().to_bytes());
    assert_eq!(nonce.public_nonce().to_bytes(), points.as_flattened());
    assert_eq!(nonce.dangerous_into_bytes().as_bytes()[..], stored);

    let error = |bytes: &[u8]| SecretNonce::dangerous_from_bytes(bytes).unwrap_err();
    assert_eq!(error(&stored[4..]), Error::StoredKind);
    assert_eq!(error(&[b"mun\x02", &stored[4..]].concat()), Error::StoredVersion(2));
    assert_eq!(error(&framed(&[&stored[4..101], &[0]].concat())), Error::StoredDamaged);
    (4..stored.len()).for_each(|length| assert_eq!(error(&stored[..length]), Error::StoredDamaged));
    for (start, byte) in [(4, 0), (36, 0), (4, 0xff), (36, 0xff), (69, 0xff)] {
        let mut damaged = stored.clone();
        damaged[start..][..32].fill(byte);
        assert_eq!(error(&framed(&damaged[4..101])), Error::StoredDamaged);
    }
}

/// Signing with halves that anyone can guess would give the key away.
#[test]
fn a_stored_nonce_that_was_overwritten_with_a_pattern_is_refused() {
    let mut stored = *nonce(&pair(&[1; 32]), &mut Rng::new(4)).dangerous_into_bytes().as_bytes();
    stored[4..68].fill(0x55);
    assert_eq!(SecretNonce::dangerous_from_bytes(&stored).unwrap_err(), Error::StoredDamaged);
}
