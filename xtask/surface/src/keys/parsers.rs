//! Secret, public and x-only keys.

use crate::group::parsers::{encodings, forms};
use crate::parser::{Parser, array};
use alloc::{vec, vec::Vec};
use fastk1_group::{AffinePoint, Scalar};
use fastk1_keys::{Parity, PublicKey, SecretKey, XOnlyPublicKey};

/// The parsers.
pub const ALL: &[Parser] = &[
    Parser { name: "keys.secret", run: secret, seeds: secrets, runs: 3_000_000 },
    Parser { name: "keys.public", run: public, seeds: encodings, runs: 3_000_000 },
    Parser { name: "keys.x_only", run: x_only, seeds: xs, runs: 300_000 },
];

fn secret(input: &[u8]) -> bool {
    let bytes = array(input);
    let in_range = bytes != [0; 32] && bytes <= (-Scalar::ONE).to_bytes();
    let key = SecretKey::from_bytes(&bytes).ok();
    assert_eq!(key.map(|key| *key.to_bytes().as_bytes()), in_range.then_some(bytes));
    in_range
}

fn secrets() -> Vec<Vec<u8>> {
    [Scalar::ONE, -Scalar::ONE].map(|value| value.to_bytes().to_vec()).into()
}

fn public(input: &[u8]) -> bool {
    let key = PublicKey::from_bytes(input);
    assert_eq!(PublicKey::from_bytes_batch(&[input]), [key]);
    let Ok(key) = key else { return false };
    assert!(forms(*key.as_point()).iter().any(|form| form == input));
    assert_eq!(PublicKey::from_bytes(&key.to_uncompressed()), Ok(key));
    true
}

fn x_only(input: &[u8]) -> bool {
    let xs: Vec<_> = input.chunks(32).map(array).collect();
    let keys = XOnlyPublicKey::from_bytes_batch(&xs);
    assert!(keys.iter().copied().eq(xs.iter().map(XOnlyPublicKey::from_bytes)));
    for (key, x) in keys.iter().zip(&xs) {
        if let Ok(key) = key {
            assert_eq!((key.to_bytes(), PublicKey::from(*key.as_point()).x_only().1), (*x, Parity::Even));
        }
    }
    keys.iter().all(Result::is_ok)
}

fn xs() -> Vec<Vec<u8>> {
    let x = AffinePoint::GENERATOR.x().to_bytes();
    vec![x.to_vec(), x.repeat(5)]
}
