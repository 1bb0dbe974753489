//! Groups in which some signers run libsecp256k1.

use crate::{nonce, pair};
use fastk1_musig2::*;
use fastk1_testkit::libsecp::{XOnlyKey, musig};
use fastk1_testkit::{Rng, for_each_backend};
use std::collections::BTreeSet;

enum Secret {
    Ours(Box<SecretNonce>),
    Peers(musig::SecretNonce),
}

fn mixed_session(rng: &mut Rng, signers: usize) {
    let secrets: Vec<_> = (0..signers).map(|_| rng.secret()).collect();
    let ours: Vec<_> = secrets.iter().map(pair).collect();
    let peers: Vec<_> = secrets.iter().map(|secret| musig::Signer::create(secret).unwrap()).collect();
    let mut key = AggregateKey::new(Vec::from_iter(ours.iter().map(Keypair::public_key))).unwrap();
    let mut peer_key = musig::Keys::aggregate(&Vec::from_iter(peers.iter().map(|peer| peer.key))).unwrap();
    for _ in 0..rng.below(4) {
        let (tweak, x_only) = (rng.secret(), rng.below(2) == 1);
        key = if x_only { key.add_x_only_tweak(&tweak) } else { key.add_plain_tweak(&tweak) }.unwrap();
        peer_key = peer_key.tweak(&tweak, x_only).unwrap();
    }

    let (message, first) = (rng.bytes(), rng.below(2));
    let round_one = |i: usize| {
        if i % 2 == first {
            let secret = nonce(&ours[i], rng);
            (secret.public_nonce().to_bytes(), Secret::Ours(Box::new(secret)))
        } else {
            let (secret, public) = peers[i].nonce(rng.bytes(), &peer_key, &message);
            (public.serialize(), Secret::Peers(secret))
        }
    };
    let (sent, secrets): (Vec<_>, Vec<_>) = (0..signers).map(round_one).unzip();
    let nonces: Vec<_> = sent.iter().map(|bytes| PublicNonce::from_bytes(bytes).unwrap()).collect();
    let peer_nonces: Vec<_> = sent.iter().map(|bytes| musig::Nonce::parse(bytes).unwrap()).collect();
    let session = Session::new(&key, &AggregateNonce::new(&nonces), &message);
    let peer_session = musig::Session::new(&peer_key, &peer_nonces, &message).unwrap();

    let round_two = |(i, secret): (usize, Secret)| {
        let bytes = match secret {
            Secret::Ours(secret) => session.sign(*secret, &ours[i]).unwrap().to_bytes(),
            Secret::Peers(secret) => peer_session.sign(secret, &peers[i]).unwrap().serialize(),
        };
        let parsed = (PartialSignature::from_bytes(&bytes).unwrap(), musig::Partial::parse(&bytes).unwrap());
        assert_eq!(session.verify_partial(i, &nonces[i], &parsed.0), Ok(()));
        assert!(peer_session.verify(&peers[i].key, &peer_nonces[i], &parsed.1));
        parsed
    };
    let (partials, peer_partials): (Vec<_>, Vec<_>) = secrets.into_iter().enumerate().map(round_two).unzip();
    let signature = session.aggregate(&partials, Some(&nonces)).unwrap().to_bytes();
    assert_eq!(signature, peer_session.aggregate(&peer_partials));
    assert!(peer_key.x_only().verify(&message, &signature));
}

#[test]
fn mixed_groups_sign_together_under_any_tweaks() {
    let mut rng = Rng::new(1);
    for_each_backend(|_| (0..24).for_each(|round| mixed_session(&mut rng, 1 + round % 12)));
}

#[test]
fn taproot_and_adapted_signatures_verify_under_the_peer_at_every_parity() {
    let (mut rng, mut parities) = (Rng::new(2), BTreeSet::new());
    for length in 0..60 {
        let [alice, bob, lock] = [(); 3].map(|()| pair(&rng.secret()));
        let internal = AggregateKey::new([alice.public_key(), bob.public_key()]).unwrap();
        let internal = internal.derive(&vec![ChildNumber::normal(5).unwrap(); length % 3]).unwrap();
        let key = internal.clone().add_taproot_tweak(Some(&rng.bytes()).filter(|_| length % 2 == 0)).unwrap();
        let (peer, message) = (XOnlyKey::parse(&key.verifying_key().to_bytes()).unwrap(), rng.vec(length));

        let first = nonce(&alice, &mut rng);
        let others = AggregateNonce::new([&first.public_nonce()]);
        let (last, partial) = sign_deterministically(&key, &others, &message, &bob, None).unwrap();
        let session = Session::new(&key, &AggregateNonce::new(&[first.public_nonce(), last]), &message);
        let signature = session.aggregate(&[session.sign(first, &alice).unwrap(), partial], None).unwrap();
        assert!(peer.verify(&message, &signature.to_bytes()));

        let (a, b, point) = (nonce(&alice, &mut rng), nonce(&bob, &mut rng), lock.public_key());
        let sum = AggregateNonce::new(&[a.public_nonce(), b.public_nonce()]);
        let session = AdaptorSession::with_adaptor(&key, &sum, &message, &point);
        let pre = session
            .aggregate(&[session.sign(a, &alice).unwrap(), session.sign(b, &bob).unwrap()], None)
            .unwrap();
        assert_eq!(pre.verify(&key.verifying_key(), &message, &point), Ok(()));
        assert!(!peer.verify(&message, pre.to_bytes().last_chunk().unwrap()));
        let signature = pre.adapt(lock.secret_key());
        assert!(peer.verify(&message, &signature.to_bytes()));
        assert_eq!(pre.extract(&signature, &point).as_ref(), Ok(lock.secret_key()));
        parities.insert([
            internal.public_key().to_bytes()[0],
            key.public_key().to_bytes()[0],
            pre.to_bytes()[0],
        ]);
    }
    assert_eq!(parities.len(), 8);
}
