//! Secret, public and x-only keys.

use super::secrets::{DER, PEM};
use crate::group::parsers::{encodings, forms};
use crate::parser::{Parser, array};
use alloc::{vec, vec::Vec};
use base16ct::lower::encode_string as hex;
use fastk1_group::{AffinePoint, Scalar};
use fastk1_keys::{Parity, PublicKey, SecretKey, XOnlyPublicKey};
use serde::Deserialize;
use serde::de::value::{BytesDeserializer, Error, StrDeserializer};

/// The parsers.
pub const ALL: &[Parser] = &[
    Parser { name: "keys.secret", run: secret, seeds: secrets, runs: 3_000_000 },
    Parser { name: "keys.public", run: public, seeds: encodings, runs: 3_000_000 },
    Parser { name: "keys.x_only", run: x_only, seeds: xs, runs: 300_000 },
    Parser { name: "keys.serde", run: serialized, seeds: serialized_seeds, runs: 300_000 },
    Parser { name: "keys.der", run: der, seeds: ders, runs: 300_000 },
    Parser { name: "keys.pem", run: pem, seeds: || PEM.map(Vec::from).into(), runs: 300_000 },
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

/// The reader that every `Deserialize` shares gives what `from_bytes` does, from bytes and from hex.
fn serialized(input: &[u8]) -> bool {
    let from_bytes = PublicKey::deserialize(BytesDeserializer::<Error>::new(input));
    assert_eq!(from_bytes.ok(), PublicKey::from_bytes(input).ok());
    let Ok(text) = core::str::from_utf8(input) else { return false };
    let Ok(key) = PublicKey::deserialize(StrDeserializer::<Error>::new(text)) else { return false };
    assert!(text.len() == 66 || text.len() == 130);
    assert!(text[2..66].eq_ignore_ascii_case(&hex(&key.to_bytes()[1..])));
    true
}

/// What is read stands in the input, and no input is a key of both kinds.
fn der(input: &[u8]) -> bool {
    let bytes = match (SecretKey::from_der(input), PublicKey::from_der(input)) {
        (Ok(_), Ok(_)) => panic!("it is both secret and public"),
        (Ok(key), _) => {
            Vec::from_iter(key.to_bytes().as_bytes().iter().copied().skip_while(|&byte| byte == 0))
        }
        (_, Ok(key)) => key.to_bytes()[1..].into(),
        _ => return false,
    };
    assert!(input.windows(bytes.len()).any(|window| window == bytes));
    true
}

fn ders() -> Vec<Vec<u8>> {
    let public = include_bytes!("../../../../../crates/keys/tests/fixtures/public.der");
    [DER[0].0, DER[1].0, public].map(Vec::from).into()
}

/// The kind of line end makes no difference.
fn pem(input: &[u8]) -> bool {
    let read = |text: &[u8]| (SecretKey::from_pem(text).ok(), PublicKey::from_pem(text).ok());
    let keys = read(input);
    let with_cr = Vec::from_iter(input.iter().map(|&byte| if byte == b'\n' { b'\r' } else { byte }));
    assert!(keys == (None, None) || read(&with_cr) == keys);
    keys != (None, None)
}

fn serialized_seeds() -> Vec<Vec<u8>> {
    let key = fastk1_keys::SecretKey::from_bytes(&[7; 32]).unwrap().public_key();
    [hex(&key.to_bytes()), hex(&key.to_uncompressed()).to_uppercase()].map(Into::into).into()
}
