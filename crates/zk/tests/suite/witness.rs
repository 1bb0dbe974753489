//! A witness satisfies the checker, and stops doing so if any value changes.

use fastk1_testkit::{BigUint, Rng, numbers};
use fastk1_zk::{Error, SecretKey, witness::Witness};
use {fastk1_ecdsa as ecdsa, fastk1_schnorr as schnorr};

fn integer(witness: &Witness, name: &str) -> BigUint {
    let limbs = witness.get(name).unwrap().iter().enumerate();
    limbs.map(|(i, &limb)| BigUint::from(limb) << (i as u32 * witness.limb_bits())).sum()
}

fn changed(witness: &Witness, change: impl FnOnce(&mut Vec<(&str, Vec<u128>)>)) -> Witness {
    let mut values = witness.iter().map(|(name, limbs)| (name, limbs.to_vec())).collect();
    change(&mut values);
    Witness::from_limbs(witness.limb_bits(), values).unwrap()
}

fn ecdsa_signed(digest: &[u8; 32]) -> (ecdsa::VerifyingKey, ecdsa::Signature) {
    let key = ecdsa::SigningKey::from_bytes(&[7; 32]).unwrap();
    (key.verifying_key(), key.sign(digest))
}

fn schnorr_signed(message: &[u8]) -> (schnorr::VerifyingKey, schnorr::Signature) {
    let key = schnorr::SigningKey::from_bytes(&[7; 32]).unwrap();
    (key.verifying_key(), key.sign(message, &[0; 32]))
}

#[test]
fn witnesses_pass_in_every_common_width() {
    let mut rng = Rng::new(1);
    for (bits, limbs) in [(1, 256), (32, 8), (52, 5), (64, 4), (68, 4), (86, 3), (127, 3), (128, 2)] {
        let message = rng.bytes();
        let ((key, signature), (x_only, bip340)) = (ecdsa_signed(&message), schnorr_signed(&message));
        let first = Witness::ecdsa(&key, &message, &signature, bits).unwrap();
        let second = Witness::schnorr(&x_only, &message, &bip340, bits).unwrap();
        assert_eq!(first.check_ecdsa(&key, &message, &signature), Ok(()));
        assert_eq!(second.check_schnorr(&x_only, &message, &bip340), Ok(()));
        assert!(first.iter().chain(second.iter()).all(|value| value.1.len() == limbs));
        assert_eq!(integer(&first, "hash"), numbers::from_bytes(&message));
        assert_eq!(integer(&second, "nonce.x"), numbers::from_bytes(&bip340.to_bytes()[..32]));
    }
}

#[test]
fn the_checker_names_whichever_value_was_changed() {
    let ((key, signature), (x_only, bip340)) = (ecdsa_signed(&[1; 32]), schnorr_signed(b"text"));
    let each = |witness: Witness, names: &'static str, check: &dyn Fn(Witness) -> Result<(), Error>| {
        assert!(witness.iter().map(|value| value.0).eq(names.split(' ')));
        for (i, name) in names.split(' ').enumerate() {
            assert_eq!(check(changed(&witness, |values| values[i].1[i % 4] ^= 1)), Err(Error::Witness(name)));
        }
    };
    each(
        Witness::ecdsa(&key, &[1; 32], &signature, 64).unwrap(),
        "key.x key.y r s hash s_inverse u1 u2 u1_g.x u1_g.y u2_key.x u2_key.y slope nonce.x nonce.y",
        &|witness| witness.check_ecdsa(&key, &[1; 32], &signature),
    );
    each(
        Witness::schnorr(&x_only, b"text", &bip340, 64).unwrap(),
        "key.x key.y r s hash u1 u2 u1_g.x u1_g.y u2_key.x u2_key.y slope nonce.x nonce.y",
        &|witness| witness.check_schnorr(&x_only, b"text", &bip340),
    );
}

#[test]
fn malformed_limbs_are_refused_even_if_their_sum_is_right() {
    let (key, signature) = ecdsa_signed(&[1; 32]);
    let witness = Witness::ecdsa(&key, &[1; 32], &signature, 64).unwrap();
    for other in [
        changed(&witness, |values| {
            (values[0].1[0], values[0].1[1]) = (values[0].1[0] + (1 << 64), values[0].1[1] - 1)
        }),
        changed(&witness, |values| values[0].1.push(0)),
        changed(&witness, |values| values.push(values[0].clone())),
        changed(&witness, |values| drop(values.remove(0))),
    ] {
        assert_eq!(other.check_ecdsa(&key, &[1; 32], &signature), Err(Error::Witness("key.x")));
    }
    for bits in [0, 129] {
        assert_eq!(Witness::ecdsa(&key, &[1; 32], &signature, bits), Err(Error::LimbBits(bits)));
    }
}

#[test]
fn a_further_value_and_another_order_are_refused() {
    let ((key, signature), (x_only, bip340)) = (ecdsa_signed(&[1; 32]), schnorr_signed(b"text"));
    let each = |witness: Witness, further: &'static str, check: &dyn Fn(Witness) -> Result<(), Error>| {
        for i in [0, 5, witness.iter().count()] {
            let longer = changed(&witness, |values| values.insert(i, (further, vec![1; 4])));
            assert_eq!(check(longer), Err(Error::StrayValue(i)));
        }
        assert_eq!(check(changed(&witness, |values| values.swap(2, 3))), Err(Error::StrayValue(2)));
    };
    each(Witness::ecdsa(&key, &[1; 32], &signature, 64).unwrap(), "quotient", &|witness| {
        witness.check_ecdsa(&key, &[1; 32], &signature)
    });
    each(Witness::schnorr(&x_only, b"text", &bip340, 64).unwrap(), "s_inverse", &|witness| {
        witness.check_schnorr(&x_only, b"text", &bip340)
    });
}

#[test]
fn ecdsa_has_a_witness_for_an_infinite_product_a_tangent_and_a_high_s() {
    let (n, point) = (numbers::n(), SecretKey::from_bytes(&[9; 32]).unwrap().public_key());
    let (d, k) = (numbers::from_bytes(&[7; 32]), numbers::from_bytes(&[9; 32]));
    let (key, r) = (ecdsa_signed(&[1; 32]).0, numbers::from_bytes(&point.to_bytes()[1..]));
    // A digest of 0 or n makes u1·G infinite, and r·d makes the two products equal.
    for (z, infinite) in [(BigUint::ZERO, true), (n.clone(), true), (&r * &d % &n, false)] {
        let s = (&z + &r * &d) * k.modinv(&n).unwrap() % &n;
        for s in [&n - &s, s] {
            let bytes = [&r, &s].map(numbers::to_bytes).concat();
            let (digest, signature) =
                (numbers::to_bytes(&z), ecdsa::Signature::from_bytes(&bytes.try_into().unwrap()).unwrap());
            let witness = Witness::ecdsa(&key, &digest, &signature, 88).unwrap();
            assert_eq!(witness.check_ecdsa(&key, &digest, &signature), Ok(()));
            let expected = if infinite { BigUint::ZERO } else { integer(&witness, "u2_key.y") };
            assert_eq!(
                (integer(&witness, "u1_g.y"), integer(&witness, "slope") == BigUint::ZERO),
                (expected, infinite)
            );
        }
    }
}

#[test]
fn an_invalid_signature_has_no_witness() {
    let ((key, signature), (x_only, bip340)) = (ecdsa_signed(&[1; 32]), schnorr_signed(b"text"));
    assert_eq!(Witness::ecdsa(&key, &[2; 32], &signature, 64), Err(Error::Mismatch));
    assert_eq!(Witness::schnorr(&x_only, b"next", &bip340, 64), Err(Error::Mismatch));
    let witness = Witness::schnorr(&x_only, b"text", &bip340, 64).unwrap();
    assert_eq!(witness.check_schnorr(&x_only, b"next", &bip340), Err(Error::Witness("hash")));
}
