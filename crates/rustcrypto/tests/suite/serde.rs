//! The `serde` feature of `fastk1-keys`, `fastk1-ecdsa` and `fastk1-schnorr`.

use fastk1_ecdsa::{self as ecdsa, adaptor::PreSignature};
use fastk1_keys::{PublicKey, SecretKey, XOnlyPublicKey};
use fastk1_schnorr as schnorr;
use fastk1_testkit::hex;
use fastk1_testkit::serde_json::{from_value, json};
use serde::{Serialize, de::DeserializeOwned};
use serde_test::{Configure, Token, assert_de_tokens, assert_tokens};
use std::fmt::Debug;

fn secret() -> SecretKey {
    SecretKey::from_bytes(&[7; 32]).unwrap()
}

fn assert_forms<T: Serialize + DeserializeOwned + PartialEq + Debug + Copy>(value: T, bytes: &[u8]) {
    assert_tokens(&value.readable(), &[Token::Str(hex::encode(bytes).leak())]);
    assert_de_tokens(&value.readable(), &[Token::Str(hex::encode(bytes).to_uppercase().leak())]);
    assert_tokens(&value.compact(), &[Token::Bytes(bytes.to_vec().leak())]);
    let sequence = bytes.iter().map(|&byte| Token::U8(byte));
    let tokens = [Token::Seq { len: None }].into_iter().chain(sequence).chain([Token::SeqEnd]);
    assert_de_tokens(&value.compact(), &Vec::from_iter(tokens));
}

#[test]
fn a_value_is_its_encoding_as_hex_or_as_bytes() {
    let (key, signer) = (secret().public_key(), ecdsa::SigningKey::from(secret()));
    assert_forms(key, &key.to_bytes());
    assert_forms(ecdsa::VerifyingKey::from(key), &key.to_bytes());
    assert_forms(key.x_only().0, &key.to_bytes()[1..]);
    assert_forms(schnorr::VerifyingKey::from(key.x_only().0), &key.to_bytes()[1..]);
    let signature = signer.sign(&[1; 32]);
    assert_forms(signature, &signature.to_der());
    let signature = schnorr::SigningKey::from(secret()).sign(b"", &[1; 32]);
    assert_forms(signature, &signature.to_bytes());
    let pre_signature = PreSignature::sign(&signer, &[1; 32], &key, &[2; 32]);
    assert_forms(pre_signature, &pre_signature.to_bytes());
    assert_eq!(from_value::<PublicKey>(json!(hex::encode(key.to_uncompressed()))).unwrap(), key);
}

#[test]
fn json_equals_the_secp256k1_crates() {
    let (key, peer) = (secret().public_key(), secp256k1::SecretKey::from_secret_bytes([7; 32]).unwrap());
    let signatures = (
        ecdsa::SigningKey::from(secret()).sign(&[1; 32]),
        schnorr::SigningKey::from(secret()).sign(b"", &[2; 32]),
    );
    let peer_signatures = (
        peer.sign_ecdsa(secp256k1::Message::from_digest([1; 32])),
        secp256k1::schnorr::sign_with_aux_rand(b"", &peer.keypair(), &[2; 32]),
    );
    assert_eq!(
        json!((key, key.x_only().0, signatures)),
        json!((peer.public_key(), peer.x_only_public_key().0, peer_signatures))
    );
}

#[test]
fn an_error_names_the_cause_and_does_not_repeat_the_input() {
    fn error<T: DeserializeOwned + Debug>(text: &str) -> String {
        from_value::<T>(json!(text)).unwrap_err().to_string()
    }
    assert_eq!(
        error::<PublicKey>(&"07".repeat(32)),
        "invalid public key: a point takes 33 or 65 bytes, not 32"
    );
    assert_eq!(error::<PublicKey>("020"), "a public key has an odd number of hex digits");
    assert_eq!(error::<PublicKey>("0x02"), "character 2 of a public key is not a hex digit");
    assert_eq!(error::<PublicKey>("02é"), "character 3 of a public key is not a hex digit");
    assert_eq!(error::<PublicKey>(&"00".repeat(163)), "the input is too long for a public key");
    assert_eq!(error::<XOnlyPublicKey>(""), "an x-only public key takes 32 bytes, not 0");
    assert_eq!(
        error::<XOnlyPublicKey>(&"00".repeat(32)),
        "invalid public key: the point is not on the curve"
    );
    assert_eq!(error::<ecdsa::Signature>(&"01".repeat(64)), "the signature is not well-formed DER");
    assert_eq!(error::<schnorr::Signature>(&"01".repeat(65)), "a Schnorr signature takes 64 bytes, not 65");
}

#[test]
fn no_secret_type_is_serialisable() {
    /// The inherent constant hides the trait's wherever its bound holds.
    struct Is<T>(std::marker::PhantomData<T>);
    trait Otherwise {
        const SERIALISABLE: bool = false;
    }
    impl<T> Otherwise for Is<T> {}
    impl<T: Serialize> Is<T> {
        const SERIALISABLE: bool = true;
    }
    let found = [
        Is::<PublicKey>::SERIALISABLE,
        Is::<SecretKey>::SERIALISABLE,
        Is::<fastk1_keys::Keypair>::SERIALISABLE,
        Is::<fastk1_keys::SecretBytes<32>>::SERIALISABLE,
        Is::<ecdsa::SigningKey>::SERIALISABLE,
        Is::<schnorr::SigningKey>::SERIALISABLE,
    ];
    assert_eq!(found, [true, false, false, false, false, false]);
}
