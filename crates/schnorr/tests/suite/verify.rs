//! Verification: singly, with a verdict for each item, and all at once.

use fastk1_schnorr::{Error, Signature, VerifyingKey, verify_all, verify_batch};
use fastk1_testkit::batches::{assert_each, ranges};
use fastk1_testkit::libsecp::{Keypair, XOnlyKey};
use fastk1_testkit::numbers::{from_bytes, lambda, n, p, to_bytes};
use fastk1_testkit::{BigUint, Rng, edges, for_each_backend};
use sha2::{Digest, Sha256};

type Item = (VerifyingKey, Vec<u8>, Signature);

/// A signature by the peer, with the secret of the key's even-y point.
struct Signed {
    secret: BigUint,
    key: [u8; 32],
    message: Vec<u8>,
    r: [u8; 32],
    s: BigUint,
}

impl Signed {
    /// Half have keys that G's tables also hold, and that repeat.
    fn list(count: usize) -> Vec<Self> {
        let (mut rng, related) = (Rng::new(1), [1u8.into(), 2u8.into(), lambda(), BigUint::from(1u8) << 128]);
        let signed = |i| {
            let secret = if rng.below(2) == 0 { rng.scalar() } else { rng.pick(&related).clone() };
            let (pair, message) = (Keypair::create(&to_bytes(&secret)).unwrap(), rng.vec(i % 70));
            let ((key, odd), bytes) = (pair.public_key().x_only(), pair.sign(&message, &rng.bytes()));
            let (secret, r) = (if odd { n() - secret } else { secret }, *bytes.first_chunk().unwrap());
            Signed { secret, key: key.serialize(), message, r, s: from_bytes(&bytes[32..]) }
        };
        (0..count).map(signed).collect()
    }

    /// e·secret, for the challenge e of this r.
    fn key_term(&self, r: &[u8; 32]) -> BigUint {
        let tag = Sha256::digest("BIP0340/challenge");
        from_bytes(&Sha256::digest([&tag[..], &tag, r, &self.key, &self.message].concat())) * &self.secret
            % n()
    }

    fn with(&self, r: &[u8; 32], s: BigUint) -> Item {
        let signature = Signature::from_bytes([*r, to_bytes(&(s % n()))].as_flattened().try_into().unwrap());
        (VerifyingKey::from_bytes(&self.key).unwrap(), self.message.clone(), signature.unwrap())
    }

    fn valid(&self) -> Item {
        self.with(&self.r, self.s.clone())
    }

    fn invalid(&self, kind: usize) -> Item {
        // No point has x = 0 or x = 5.
        let (zero, five, valid) = ([0; 32], to_bytes(&5u8.into()), self.valid());
        match kind % KINDS {
            0 => self.with(&self.r, &self.s + 1u8),
            1 => (valid.0, [valid.1, vec![0]].concat(), valid.2),
            // The nonce point has the right x and an odd y.
            2 => self.with(&self.r, self.key_term(&self.r) * 2u8 + n() - &self.s),
            // The nonce point is infinity, with an r on the curve and off it.
            3 => self.with(&self.r, self.key_term(&self.r)),
            4 => self.with(&zero, self.key_term(&zero)),
            // The last addition is a doubling.
            5 => self.with(&self.r, n() - self.key_term(&self.r)),
            6 => self.with(&five, self.s.clone()),
            _ => self.with(&self.r, BigUint::ZERO),
        }
    }
}

const KINDS: usize = 8;

#[test]
fn exactly_the_signatures_in_range_parse() {
    for edge in edges::integers() {
        for (halves, bound) in [([to_bytes(&edge), [1; 32]], p()), ([[1; 32], to_bytes(&edge)], n())] {
            let bytes: [u8; 64] = halves.as_flattened().try_into().unwrap();
            let expected = if edge < bound { Ok(bytes) } else { Err(Error::OutOfRange) };
            assert_eq!(Signature::from_bytes(&bytes).map(|signature| signature.to_bytes()), expected);
        }
    }
}

#[test]
fn verdicts_equal_the_peers_singly_and_at_every_awkward_length() {
    let mut rng = Rng::new(2);
    let item = |signed: &Signed| match rng.below(4) {
        0 => signed.invalid(rng.below(KINDS)),
        1 => {
            let mut bytes = signed.valid().2.to_bytes();
            rng.flip_bit(&mut bytes);
            signed.with(bytes.first_chunk().unwrap(), from_bytes(&bytes[32..]))
        }
        _ => signed.valid(),
    };
    let items: Vec<_> = Signed::list(600).iter().map(item).collect();
    let peer = |(key, message, sig): &Item| {
        XOnlyKey::parse(&key.to_bytes()).unwrap().verify(message, &sig.to_bytes())
    };
    let expected: Vec<_> = items.iter().map(|item| peer(item).then_some(()).ok_or(Error::Mismatch)).collect();
    for_each_backend(|_| {
        assert_each(items.iter().map(|(key, message, signature)| key.verify(message, signature)), &expected);
        for range in ranges(items.len(), &[64, 256]) {
            assert_each(verify_batch(&items[range.clone()]), &expected[range]);
        }
    });
}

/// Asserts that `verify_all` accepts the signatures, but not with one bad item (place, kind), nor with two at the
/// given places whose errors cancel in a sum without randomisers.
fn check_all(signed: &[Signed], faults: &[(usize, usize)], pairs: &[(usize, usize)]) {
    let good: Vec<_> = signed.iter().map(Signed::valid).collect();
    for_each_backend(|_| {
        assert_eq!(verify_all(&good), Ok(()), "{} items", good.len());
        for &(place, kind) in faults {
            let mut items = good.clone();
            items[place] = signed[place].invalid(kind);
            assert_eq!(verify_all(&items), Err(Error::Mismatch), "kind {kind} at {place} of {}", good.len());
        }
        for &(i, j) in pairs {
            let mut items = good.clone();
            items[i] = signed[i].with(&signed[i].r, &signed[i].s + 1u8);
            items[j] = signed[j].with(&signed[j].r, &signed[j].s + n() - 1u8);
            assert_eq!(verify_all(&items), Err(Error::Mismatch), "{i} and {j} of {}", good.len());
        }
    });
}

#[test]
fn verify_all_rejects_a_bad_item_at_every_place_and_pairs_that_cancel() {
    for size in [0, 1, 2, 4, 5, 11, 12, 13, 33] {
        let every_kind = (0..KINDS).map(|kind| (size / 2, kind)).filter(|_| size > 0);
        let faults: Vec<_> = (0..size).map(|place| (place, 0)).chain(every_kind).collect();
        check_all(&Signed::list(size), &faults, &Vec::from_iter((1..size).map(|j| (0, j))));
    }
}

#[test]
fn verify_all_rejects_a_bad_item_in_each_sum_of_a_long_batch() {
    let signed = Signed::list(4120);
    check_all(&signed, &[(0, 4), (2063, 0), (2064, 0), (4119, 4)], &[(0, 4096), (7, 2001)]);
    check_all(&signed[..4097], &[(4096, 0)], &[]);
}

#[test]
fn verify_all_accepts_one_signature_many_times() {
    let item = Signed::list(1)[0].valid();
    for_each_backend(|_| assert_eq!(verify_all(&vec![item.clone(); 100]), Ok(())));
}

#[test]
fn a_batch_names_one_bad_item_in_either_half_and_a_pair_that_cancels() {
    let signed = Signed::list(131);
    let good: Vec<_> = signed.iter().map(Signed::valid).collect();
    for_each_backend(|_| {
        for size in [63, 64, 65, 131] {
            for bad in [&[][..], &[0], &[size / 2 - 1], &[size / 2], &[size / 2 + 1], &[size - 1], &[3, 4]] {
                let (mut items, mut expected) = (good[..size].to_vec(), vec![Ok(()); size]);
                for (&i, error) in bad.iter().zip([1u8.into(), n() - 1u8]) {
                    (items[i], expected[i]) =
                        (signed[i].with(&signed[i].r, &signed[i].s + error), Err(Error::Mismatch));
                }
                assert_each(verify_batch(&items), &expected);
            }
        }
    });
}

#[test]
fn a_prepared_key_accepts_its_signatures_and_refuses_every_kind_of_bad_one() {
    for_each_backend(|_| {
        for signed in Signed::list(8) {
            let (key, message, signature) = signed.valid();
            let prepared = fastk1_schnorr::PreparedKey::new(&key);
            assert_eq!((prepared.verifying_key(), prepared.verify(&message, &signature)), (key, Ok(())));
            for (_, message, signature) in (0..KINDS).map(|kind| signed.invalid(kind)) {
                assert_eq!(prepared.verify(&message, &signature), Err(Error::Mismatch));
            }
        }
    });
}

#[test]
fn a_signature_prints_as_hex() {
    let signature = Signature::from_bytes(&[0x1b; 64]).unwrap();
    assert_eq!(format!("{signature:?}"), format!("Signature({})", "1b".repeat(64)));
}

#[test]
fn every_form_of_a_held_key_gives_the_same_keys() {
    let mut parities = Vec::new();
    for byte in 1..6 {
        let secret = fastk1_schnorr::SecretKey::from_bytes(&[byte; 32]).unwrap();
        let (pair, expected) = (
            fastk1_schnorr::Keypair::from(&secret),
            fastk1_schnorr::SigningKey::from_bytes(&[byte; 32]).unwrap(),
        );
        for key in [fastk1_schnorr::SigningKey::from(&secret), (&pair).into()] {
            assert_eq!(*key.keypair(), pair.with_even_y());
            assert_eq!(key.sign(b"", &[0; 32]), expected.sign(b"", &[0; 32]));
        }
        assert_eq!(VerifyingKey::from(pair.public_key()).to_bytes(), pair.public_key().to_bytes()[1..]);
        parities.push(pair.public_key().to_bytes()[0]);
    }
    assert!(parities.contains(&2) && parities.contains(&3));
}
