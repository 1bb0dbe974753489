//! Whole sessions for Taproot.

use crate::{dealt, signers};
use fastk1_frost::bip445_v0_8::*;
use fastk1_frost::{Error, Share};
use fastk1_testkit::{Rng, libsecp::XOnlyKey};
use std::collections::BTreeSet;

fn nonce(rng: &mut Rng, share: &Share) -> SecretNonce {
    SecretNonce::new(&mut rng.bytes(), Some(share), NonceInputs::new()).unwrap()
}

/// Signs with these participants, the last of them deterministically, and asks libsecp256k1.
pub fn signs(rng: &mut Rng, key: &GroupKey<'_>, signers: &[usize], shares: &[Share]) -> bool {
    let (message, (&last, others)) = (rng.vec(signers.len()), signers.split_last().unwrap());
    let secrets: Vec<_> = others.iter().map(|&i| (i, nonce(rng, &shares[i]))).collect();
    let mut nonces: Vec<_> = secrets.iter().map(|(i, secret)| (*i, secret.public_nonce())).collect();
    let sum = (!others.is_empty()).then(|| AggregateNonce::new(nonces.iter().map(|(_, nonce)| nonce)));
    let (public, partial) =
        sign_deterministically(key, signers, sum.as_ref(), &message, &shares[last], None).unwrap();
    nonces.push((last, public));

    let sum = AggregateNonce::new(nonces.iter().map(|(_, nonce)| nonce));
    let session = Session::new(key, signers, &sum, &message).unwrap();
    let partials = secrets.into_iter().map(|(i, secret)| (i, session.sign(secret, &shares[i]).unwrap()));
    let signature =
        session.aggregate(&Vec::from_iter(partials.chain([(last, partial)])), Some(&nonces)).unwrap();
    XOnlyKey::parse(&key.verifying_key().to_bytes()).unwrap().verify(&message, &signature.to_bytes())
}

#[test]
fn taproot_signatures_verify_under_libsecp256k1_at_every_parity() {
    let (mut rng, mut parities) = (Rng::new(1), BTreeSet::new());
    for round in 0..60 {
        let (group, shares) = dealt(&mut rng, 1 + round % 4, 4 + round % 3);
        let child = GroupKey::new(&group).add_plain_tweak(&rng.secret()).unwrap();
        let root = (round % 2 == 0).then(|| rng.bytes());
        for internal in [GroupKey::new(&group), child] {
            let output = internal.add_taproot_tweak(root.as_ref()).unwrap();
            let expected = fastk1_taproot::output_key(&internal.public_key().x_only().0, root.as_ref());
            assert_eq!(Ok(output.public_key().x_only()), expected);
            let signers = signers(&mut rng, &group);
            assert!(
                signs(&mut rng, &internal, &signers, &shares) && signs(&mut rng, &output, &signers, &shares)
            );
            parities.insert(
                [group.public_key(), internal.public_key(), output.public_key()].map(|key| key.to_bytes()[0]),
            );
        }
    }
    assert_eq!(parities.len(), 8);
}

#[test]
fn sixty_seven_of_a_hundred_sign() {
    let mut rng = Rng::new(2);
    let (group, shares) = dealt(&mut rng, 67, 100);
    assert!(signs(&mut rng, &GroupKey::new(&group), &Vec::from_iter(33..100), &shares));
}

#[test]
fn aggregation_names_the_participant_of_a_wrong_partial_signature() {
    let mut rng = Rng::new(3);
    let (group, shares) = dealt(&mut rng, 3, 5);
    let secrets = [4, 0, 2].map(|i| (i, nonce(&mut rng, &shares[i])));
    let nonces = secrets.each_ref().map(|(i, secret)| (*i, secret.public_nonce()));
    let sum = AggregateNonce::new(nonces.iter().map(|(_, nonce)| nonce));
    let session = Session::new(&GroupKey::new(&group), &[0, 2, 4], &sum, b"").unwrap();
    let partials = secrets.map(|(i, secret)| (i, session.sign(secret, &shares[i]).unwrap()));
    for position in 0..3 {
        let mut wrong = partials;
        wrong[position].1 = partials[(position + 1) % 3].1;
        assert_eq!(
            session.aggregate(&wrong, Some(&nonces)),
            Err(Error::InvalidPartialSignature(wrong[position].0))
        );
        assert_eq!(session.aggregate(&wrong, None), Err(Error::InvalidSum));
    }
    assert_eq!(session.aggregate(&partials, Some(&nonces[1..])), Err(Error::Missing(4)));
    assert_eq!(session.verify_partial(1, &nonces[0].1, &partials[0].1), Err(Error::NotASigner(1)));
}

#[test]
fn a_nonce_needs_entropy_or_the_other_signers_nonces() {
    let (group, shares) = dealt(&mut Rng::new(4), 2, 3);
    assert_eq!(SecretNonce::new(&mut [0; 32], None, NonceInputs::new()).unwrap_err(), Error::ZeroEntropy);
    let alone = sign_deterministically(&GroupKey::new(&group), &[0, 2], None, b"", &shares[0], None);
    assert_eq!(alone, Err(Error::Missing(2)));
}
