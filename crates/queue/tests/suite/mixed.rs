//! Every kind of item, good and spoiled, in one queue.

use fastk1_keys::{KeyError, PointError};
use fastk1_queue::{Error, Queue};
use fastk1_taproot::{LeafVersion, XOnlyPublicKey, leaf_hash, tweak_hash};
use fastk1_testkit::batches::{assert_each, ranges};
use fastk1_testkit::libsecp::{Keypair, PublicKey, RecoverableSignature, Signature, XOnlyKey};
use fastk1_testkit::numbers::{from_bytes, n, to_bytes};
use fastk1_testkit::{Rng, for_each_backend};

type Push = Box<dyn Fn(&mut Queue) -> usize>;
/// The peer's verdict, with the key of a recovery.
type Expected = Option<Option<[u8; 33]>>;

/// Flips a bit in one of the parts, or in none.
fn spoil(rng: &mut Rng, parts: &mut [&mut [u8]]) {
    if let Some(part) = parts.get_mut(rng.below(3 * parts.len())) {
        rng.flip_bit(part);
    }
}

fn ecdsa(rng: &mut Rng) -> (Push, Expected) {
    let (secret, mut digest, consensus) = (rng.secret(), rng.bytes(), rng.below(2) == 0);
    let key = PublicKey::create(&secret).unwrap();
    let mut key =
        if rng.below(4) == 0 { key.serialize_uncompressed().to_vec() } else { key.serialize().to_vec() };
    let mut compact = Signature::sign(&secret, &digest, None).unwrap().serialize_compact();
    if rng.below(4) == 0 {
        let high = to_bytes(&(n() - from_bytes(&compact[32..])));
        compact[32..].copy_from_slice(&high);
    }
    let mut der = Signature::parse_compact(&compact).unwrap().serialize_der();
    der.extend((rng.below(4) == 0).then_some(0));
    spoil(rng, &mut [&mut key, &mut digest, &mut der]);

    let parsed = if consensus {
        Signature::parse_der_lax(&der).map(Signature::normalize)
    } else {
        Signature::parse_der(&der)
    };
    let valid =
        parsed.zip(PublicKey::parse(&key)).is_some_and(|(signature, key)| signature.verify(&digest, &key));
    let push = if consensus { Queue::push_ecdsa_consensus } else { Queue::push_ecdsa };
    (Box::new(move |queue| push(queue, &key, &digest, &der)), valid.then_some(None))
}

fn schnorr(rng: &mut Rng) -> (Push, Expected) {
    let (pair, length) = (Keypair::create(&rng.secret()).unwrap(), 1 + rng.below(80));
    let (mut key, mut message) = (pair.public_key().x_only().0.serialize(), rng.vec(length));
    let mut signature = pair.sign(&message, &rng.bytes());
    spoil(rng, &mut [&mut key, &mut message, &mut signature]);
    let valid = XOnlyKey::parse(&key).is_some_and(|key| key.verify(&message, &signature));
    (Box::new(move |queue| queue.push_schnorr(&key, &message, &signature)), valid.then_some(None))
}

fn commitment(rng: &mut Rng) -> (Push, Expected) {
    let (internal, mut script) = (PublicKey::create(&rng.secret()).unwrap().x_only().0, rng.vec(40));
    let root = leaf_hash(LeafVersion::new(0xc0).unwrap(), &script);
    let tweak = tweak_hash(&XOnlyPublicKey::from_bytes(&internal.serialize()).unwrap(), Some(&root));
    let (key, odd) = internal.tweak_add(&tweak).unwrap().x_only();
    let (mut key, mut control) =
        (key.serialize(), [&[0xc0 | u8::from(odd)][..], &internal.serialize()].concat());
    let whole = (key, script.clone(), control.clone());
    spoil(rng, &mut [&mut key, &mut script, &mut control]);
    let valid = whole == (key, script.clone(), control.clone());
    (Box::new(move |queue| queue.push_commitment(&key, &script, &control)), valid.then_some(None))
}

fn recovery(rng: &mut Rng) -> (Push, Expected) {
    let mut digest = rng.bytes();
    let (mut signature, id) = RecoverableSignature::sign(&rng.secret(), &digest, None).unwrap().serialize();
    let id = id ^ *rng.pick(&[0, 0, 0, 1, 2]);
    spoil(rng, &mut [&mut digest, &mut signature]);
    let (low_only, high) = (rng.below(2) == 0, rng.below(3) == 0);
    if high {
        let s = to_bytes(&(n() - from_bytes(&signature[32..]) % n()));
        signature[32..].copy_from_slice(&s);
    }
    let allowed = !low_only || from_bytes(&signature[32..]) <= n() / 2u8;
    let key = RecoverableSignature::parse(&signature, id).and_then(|signature| signature.recover(&digest));
    let push = if low_only { Queue::push_recovery_low_s } else { Queue::push_recovery };
    (
        Box::new(move |queue| push(queue, &digest, &signature, id)),
        key.filter(|_| allowed).map(|key| Some(key.serialize())),
    )
}

#[test]
fn any_mix_gets_the_peers_verdicts_from_one_reused_queue() {
    let rng = &mut Rng::new(1);
    let item = |_| [ecdsa, schnorr, commitment, recovery][rng.below(4)](rng);
    let (items, expected): (Vec<_>, Vec<_>) = (0..600).map(item).unzip();
    assert!((150..350).contains(&expected.iter().filter(|verdict| verdict.is_none()).count()));
    let mut queue = Queue::new();
    for_each_backend(|_| {
        for range in ranges(items.len(), &[32]) {
            assert!(queue.is_empty());
            assert!(items[range.clone()].iter().map(|push| push(&mut queue)).eq(0..range.len()));
            assert_eq!((queue.len(), queue.is_empty()), (range.len(), range.is_empty()));
            let verdicts =
                queue.run().iter().map(|verdict| verdict.ok().map(|key| key.map(|key| key.to_bytes())));
            assert_each(verdicts, &expected[range]);
        }
    });
}

#[test]
fn each_malformed_item_gets_its_own_error() {
    let der = Signature::sign(&[1; 32], &[2; 32], None).unwrap().serialize_der();
    let mut queue = Queue::new();
    queue.push_ecdsa(&[2; 1000], &[2; 32], &der);
    queue.push_ecdsa(&[5; 33], &[2; 32], &der);
    queue.push_ecdsa(&[], &[2; 32], &[]);
    queue.push_schnorr(&[1; 32], b"", &[0xff; 64]);
    queue.push_commitment(&[1; 32], b"", &[0xc0; 34]);
    queue.push_recovery(&[2; 32], &[1; 64], 4);
    assert_eq!(format!("{queue:?}"), "Queue { len: 6, .. }");
    let expected = [
        Error::Key(KeyError::from(PointError::Length(1000))),
        Error::Key(KeyError::from(PointError::Prefix(5))),
        Error::Ecdsa(fastk1_ecdsa::Error::MalformedDer),
        Error::Schnorr(fastk1_schnorr::Error::OutOfRange),
        Error::Commitment(fastk1_taproot::Error::ControlBlockLength(34)),
        Error::Ecdsa(fastk1_ecdsa::Error::RecoveryId(4)),
    ];
    assert_eq!(queue.run(), expected.map(Err));
    assert_eq!(expected[5].to_string(), "ECDSA: a recovery id is 0, 1, 2 or 3, not 4");
}

#[test]
fn cleared_items_get_no_verdict() {
    let (rng, mut queue) = (&mut Rng::new(2), Queue::new());
    for item in [ecdsa, schnorr, commitment, recovery] {
        item(rng).0(&mut queue);
    }
    queue.clear();
    assert_eq!(queue.run(), []);
}
