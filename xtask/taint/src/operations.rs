//! Every operation on a secret. A crate that adds one lists it here.

use fastk1::bip352::Scanner;
use fastk1::ct::{self, Blinding};
use fastk1::ecdsa::{self, SignOptions};
use fastk1::group::{AffinePoint, FieldElement, Point, Scalar};
use fastk1::hash::{HmacDrbg, HmacSha256, Sha256, hash160, sha256};
use fastk1::keys::{Keypair, PublicKey, SecretKey};
use fastk1::schnorr;
use fastk1_base::internal::valgrind::{public, secret};
use std::hint::black_box;
use subtle::{ConditionallySelectable, ConstantTimeEq};

pub const ALL: &[(&str, fn())] = &[
    ("field", field),
    ("scalar", scalars),
    ("hash", hashes),
    ("group law", group_law),
    ("multiplication", multiplication),
    ("batch multiplication", batch_multiplication),
    ("key creation", key_creation),
    ("tweaks", tweaks),
    ("ECDH", ecdh),
    ("ECDSA signing", ecdsa_signing),
    ("Schnorr signing", schnorr_signing),
    ("scan", scan),
];

/// Batch lengths that reach single calls, a partial vector, and lockstep.
const LENGTHS: [u8; 3] = [1, 7, 66];

/// Keeps results from being optimised away.
macro_rules! keep {
    ($($result:expr),* $(,)?) => {{ $(let _ = black_box($result);)* }};
}

fn bytes(seed: u8) -> [u8; 32] {
    secret(sha256(&[seed]))
}

pub fn scalar(seed: u8) -> Scalar {
    Scalar::from_bytes_reduced(&bytes(seed))
}

pub fn key(seed: u8) -> SecretKey {
    SecretKey::from_bytes(&bytes(seed)).expect("a hash is a valid key")
}

/// A public point.
pub fn point(seed: u8) -> AffinePoint {
    *key(seed).public_key().as_point()
}

/// What field elements and scalars share.
macro_rules! residue {
    ($type:ty) => {{
        let [a, b] = [1, 2].map(|seed| <$type>::from_bytes_reduced(&bytes(seed)));
        keep!(<$type>::from_bytes(&bytes(3)), a + b, a - b, a * b, -a, a.invert(), a.to_bytes(), a == b);
        keep!(a.is_zero(), <$type>::conditional_select(&a, &b, a.is_odd()));
        <$type>::invert_batch(black_box(&mut [a, secret(<$type>::ZERO), b]));
        a
    }};
}

fn field() {
    let x = residue!(FieldElement);
    keep!(x.square(), x.sqrt());
}

fn scalars() {
    keep!(residue!(Scalar).is_high());
}

fn hashes() {
    let mut drbg = HmacDrbg::new(&bytes(1));
    keep!(
        drbg.generate(),
        drbg.generate(),
        hash160(&bytes(1)),
        Sha256::tagged(b"tag").chain(&bytes(1)).finalize()
    );
    keep!(HmacSha256::new([bytes(1); 3].as_flattened()).mac(&[&bytes(2)]));
}

fn group_law() {
    let (p, q) = (ct::mul_generator(&scalar(1)), secret(point(2)));
    keep!(p + q, p + p, p - p, p.double(), secret(Point::INFINITY) + p, p.ct_eq(&q.into()), p.has_x(&q.x()));
    keep!(p.to_affine(), Point::to_affine_batch(&[p, p - p]), q.to_compressed(), q.to_uncompressed());
    keep!(q.with_parity(secret(true)), -q, q == point(3));
}

fn multiplication() {
    let (k, p, blinding) = (scalar(1), secret(point(2)), Blinding::new(&bytes(3)));
    keep!(ct::mul_generator(&k), ct::mul(&k, &p), blinding.mul_generator(&k), blinding.mul(&k, &p));
}

fn batch_multiplication() {
    let (p, blinding) = (secret(point(1)), Blinding::new(&bytes(2)));
    for length in LENGTHS {
        let scalars: Vec<_> = (0..length).map(scalar).collect();
        keep!(ct::mul_generator_batch(&scalars), blinding.mul_generator_batch(&scalars));
        let terms: Vec<_> = scalars.iter().take(7).map(|&k| (k, p)).collect();
        keep!(ct::mul_batch(&terms), blinding.mul_batch(&terms));
    }
}

fn key_creation() {
    let blinding = Blinding::new(&bytes(2));
    keep!(key(1).public_key(), key(1).public_key_blinded(&blinding), key(1).to_bytes(), key(1) == key(2));
    keep!(
        Keypair::new(key(1)),
        Keypair::new_blinded(key(1), &blinding),
        SecretKey::from_bytes(&secret([0xff; 32]))
    );
    for length in LENGTHS {
        keep!(SecretKey::public_key_batch(&(0..length).map(key).collect::<Vec<_>>()));
    }
}

fn tweaks() {
    let (secret_key, tweak) = (key(1), bytes(2));
    let public_key = secret_key.public_key();
    keep!(secret_key.negate(), secret_key.add_tweak(&tweak), secret_key.mul_tweak(&tweak));
    keep!(
        public_key.add_tweak(&tweak),
        public_key.mul_tweak(&tweak),
        public_key.x_only().0.add_tweak(&tweak)
    );
    keep!(SecretKey::sum(&[key(1), key(2)]), Keypair::new(secret_key).add_x_only_tweak(&tweak));
}

fn ecdh() {
    let (key, other) = (key(1), PublicKey::from(point(2)));
    keep!(key.ecdh_sha256(&other) == key.ecdh_x(&other), key.ecdh_point(&other));
}

/// Verifying each signature shows that signing made it wholly public.
fn ecdsa_signing() {
    let plain = ecdsa::SigningKey::from(key(1));
    for key in [plain.clone().with_blinding(Blinding::new(&bytes(2))), plain] {
        for options in [SignOptions::new(), SignOptions::new().entropy(&bytes(3)).low_r()] {
            let (signature, id) = key.sign_with(&bytes(4), &options);
            assert_eq!(
                ecdsa::VerifyingKey::recover(&public(bytes(4)), &signature, id),
                Ok(key.verifying_key())
            );
        }
    }
}

fn schnorr_signing() {
    // The seeds give keys of both parities.
    for seed in 0..4 {
        let plain = schnorr::SigningKey::from(key(seed));
        for key in [plain.clone().with_blinding(Blinding::new(&bytes(2))), plain] {
            let signature = key.sign(&bytes(3), &bytes(4));
            assert_eq!(key.verifying_key().verify(&public(bytes(3)), &signature), Ok(()));
        }
    }
}

fn scan() {
    let scanner = Scanner::new(key(1), point(2).into());
    for length in LENGTHS {
        keep!(scanner.first_outputs(&vec![point(3).into(); length.into()]));
    }
}
