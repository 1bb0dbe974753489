//! Adaptor signatures against the DLC specification's vectors and secp256k1-zkp.

use fastk1_ecdsa::adaptor::{Error, PreSignature};
use fastk1_ecdsa::{Blinding, PublicKey, SecretKey, Signature, SigningKey, VerifyingKey};
use fastk1_testkit::{Rng, edges, for_each_backend, hex, numbers, vectors};
use secp256k1_zkp::{self as zkp, EcdsaAdaptorSignature, Message, Secp256k1};

type Item = (VerifyingKey, [u8; 32], PublicKey, PreSignature);

/// A valid item, and its point's secret.
fn item(rng: &mut Rng) -> (Item, SecretKey) {
    let (key, secret) = (SigningKey::from_bytes(&rng.secret()), SecretKey::from_bytes(&rng.secret()));
    let (key, secret, digest) = (key.unwrap(), secret.unwrap(), rng.bytes());
    let pre = PreSignature::sign(&key, &digest, &secret.public_key(), &rng.bytes());
    ((key.verifying_key(), digest, secret.public_key(), pre), secret)
}

fn peer_key(bytes: [u8; 33]) -> zkp::PublicKey {
    zkp::PublicKey::from_slice(&bytes).unwrap()
}

#[test]
fn the_specifications_vectors_pass() {
    let Some(cases) = vectors::json("dlc/ecdsa_adaptor.json") else { return };
    assert_eq!(cases.as_array().unwrap().len(), 11);
    for case in cases.as_array().unwrap() {
        let text = |name: &str| case[name].as_str().unwrap();
        let key = |name| PublicKey::from_bytes(&hex::decode(text(name))).unwrap();
        let run = || {
            let pre = PreSignature::from_bytes(&hex::array(text("adaptor_sig")))?;
            assert_eq!(hex::encode(pre.to_bytes()), text("adaptor_sig"));
            if text("kind") == "serialization" {
                return Ok(());
            }
            let (point, signature) = (key("encryption_key"), hex::array(text("signature")));
            if text("kind") == "verification" {
                pre.verify(&key("public_signing_key").into(), &hex::array(text("message_hash")), &point)?;
                let secret = SecretKey::from_bytes(&hex::array(text("decryption_key"))).unwrap();
                assert_eq!(pre.adapt(&secret).to_bytes(), signature);
            }
            let secret = pre.extract(&Signature::from_bytes(&signature).unwrap(), &point)?;
            assert_eq!(hex::encode(secret.to_bytes().as_bytes()), text("decryption_key"));
            Ok(())
        };
        let error = case["error"].as_str().map(|_| match text("kind") {
            "serialization" => Error::OutOfRange,
            "verification" => Error::Proof,
            _ => Error::Unrelated,
        });
        assert_eq!(run().err(), error, "{case}");
    }
}

#[test]
fn pre_signatures_and_adapted_signatures_equal_the_peers() {
    let (context, secrets, digests, mut rng) =
        (Secp256k1::new(), edges::secrets(), edges::integers(), Rng::new(1));
    for_each_backend(|_| {
        for i in 0..48 {
            let [x, y] = [1, 2].map(|bit| if i & bit == 0 { rng.secret() } else { *rng.pick(&secrets) });
            let digest = if i & 4 == 0 { rng.bytes() } else { numbers::to_bytes(rng.pick(&digests)) };
            let (key, secret) = (SigningKey::from_bytes(&x).unwrap(), SecretKey::from_bytes(&y).unwrap());
            let key = if i % 3 == 0 { key.with_blinding(Blinding::new(&rng.bytes())) } else { key };
            let (point, entropy) = (secret.public_key(), rng.bytes());
            let [x, y] = [x, y].map(|secret| zkp::SecretKey::from_slice(&secret).unwrap());
            let (message, peer_point) = (Message::from_digest(digest), peer_key(point.to_bytes()));
            let peer =
                EcdsaAdaptorSignature::encrypt_with_aux_rand(&context, &message, &x, &peer_point, &entropy);

            let pre = PreSignature::sign(&key, &digest, &point, &entropy);
            assert_eq!(&pre.to_bytes()[..], peer.as_ref());
            assert_eq!(pre.verify(&key.verifying_key(), &digest, &point), Ok(()));
            let signature = pre.adapt(&secret);
            assert_eq!(signature.to_bytes(), peer.decrypt(&y).unwrap().serialize_compact());
            assert_eq!(key.verifying_key().verify(&digest, &signature), Ok(()));
            assert_eq!(pre.extract(&signature, &point), Ok(secret));
        }
    });
}

#[test]
fn a_change_to_any_byte_is_refused_as_the_peer_refuses_it() {
    let (context, mut rng) = (Secp256k1::new(), Rng::new(2));
    let ((key, digest, point, pre), _) = item(&mut rng);
    let peer_accepts = |bytes: &[u8; 162]| {
        let (key, point) = (peer_key(key.to_bytes()), peer_key(point.to_bytes()));
        let peer = EcdsaAdaptorSignature::from_slice(bytes).unwrap();
        peer.verify(&context, &Message::from_digest(digest), &key, &point).is_ok()
    };
    assert!(peer_accepts(&pre.to_bytes()));
    for i in 0..162 {
        let mut bytes = pre.to_bytes();
        bytes[i] ^= 1;
        let verdict = PreSignature::from_bytes(&bytes).and_then(|pre| pre.verify(&key, &digest, &point));
        assert!(verdict.is_err() && !peer_accepts(&bytes), "byte {i}");
    }
}

/// An item with fault number `fault`, if there is such a fault, and its verdict.
fn faulty(rng: &mut Rng, fault: usize) -> (Item, Result<(), Error>) {
    let ((key, digest, point, pre), _) = item(rng);
    let changed = |change: &dyn Fn(&mut [u8; 162])| {
        let mut bytes = pre.to_bytes();
        change(&mut bytes);
        (key, digest, point, PreSignature::from_bytes(&bytes).unwrap())
    };
    let negated_s =
        fastk1_testkit::libsecp::secret_negate(pre.to_bytes()[66..98].try_into().unwrap()).unwrap();
    match fault {
        0 => ((key.public_key().negate().into(), digest, point, pre), Err(Error::Mismatch)),
        1 => ((key, [0; 32], point, pre), Err(Error::Mismatch)),
        2 => ((key, digest, point.negate(), pre), Err(Error::Proof)),
        // The recomputed k·G has the right x, and the wrong y.
        3 => (changed(&|bytes| bytes[66..98].copy_from_slice(&negated_s)), Err(Error::Mismatch)),
        // Both of the proof's nonce points are infinite.
        4 => (changed(&|bytes| bytes[98..].fill(0)), Err(Error::Proof)),
        _ => ((key, digest, point, pre), Ok(())),
    }
}

#[test]
fn an_error_names_the_part_that_is_wrong() {
    for fault in 0..6 {
        let ((key, digest, point, pre), expected) = faulty(&mut Rng::new(3), fault);
        assert_eq!(pre.verify(&key, &digest, &point), expected, "fault {fault}");
    }
}

#[test]
fn extraction_needs_the_adapted_signature_and_the_right_point() {
    let mut rng = Rng::new(4);
    let (((_, _, point, pre), secret), ((_, _, other_point, other), other_secret)) =
        (item(&mut rng), item(&mut rng));
    let signature = pre.adapt(&secret);
    assert_eq!(pre.extract(&signature, &other_point), Err(Error::Unrelated));
    assert_eq!(pre.extract(&pre.adapt(&other_secret), &point), Err(Error::Unrelated));
    let mut other_r = other.adapt(&secret).to_bytes();
    other_r[32..].copy_from_slice(&signature.to_bytes()[32..]);
    assert_eq!(pre.extract(&Signature::from_bytes(&other_r).unwrap(), &point), Err(Error::Unrelated));
}

#[test]
fn an_r_of_zero_and_a_proof_out_of_range_are_not_read() {
    let valid = item(&mut Rng::new(5)).0.3.to_bytes();
    // n is the x of a point.
    for start in [1, 66, 98, 130] {
        let mut bytes = valid;
        bytes[start..start + 32].copy_from_slice(&numbers::to_bytes(&numbers::n()));
        assert_eq!(PreSignature::from_bytes(&bytes), Err(Error::OutOfRange), "from byte {start}");
    }
}

#[cfg(feature = "alloc")]
#[test]
fn batches_give_each_item_the_single_calls_result() {
    use fastk1_testkit::batches::{assert_each, ranges};

    let mut rng = Rng::new(6);
    let (items, verdicts): (Vec<_>, Vec<_>) = (0..259).map(|i| faulty(&mut rng, i % 11)).unzip();
    let mut encodings: Vec<_> = items.iter().map(|item| item.3.to_bytes()).collect();
    encodings.iter_mut().step_by(3).for_each(|bytes| rng.flip_bit(&mut bytes[..66]));
    let parsed: Vec<_> = encodings.iter().map(PreSignature::from_bytes).collect();
    assert!(parsed.iter().any(Result::is_err));
    for_each_backend(|_| {
        for range in ranges(items.len(), &[]) {
            assert_each(fastk1_ecdsa::adaptor::verify_batch(&items[range.clone()]), &verdicts[range.clone()]);
            assert_each(PreSignature::from_bytes_batch(&encodings[range.clone()]), &parsed[range]);
        }
    });
}
