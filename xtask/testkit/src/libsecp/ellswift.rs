//! ElligatorSwift.

use super::PublicKey;
use secp256k1_sys::{self as ffi, *};
use std::ptr;

/// The encoding of a secret's public key.
#[inline]
pub fn create(secret: &[u8; 32], entropy: &[u8; 32]) -> Option<[u8; 64]> {
    let mut bytes = [0; 64];
    call!(secp256k1_ellswift_create(bytes.as_mut_ptr(), secret.as_ptr(), entropy.as_ptr())).then_some(bytes)
}

/// An encoding of a public key.
pub fn encode(key: &PublicKey, entropy: &[u8; 32]) -> [u8; 64] {
    let mut bytes = [0; 64];
    assert!(call!(secp256k1_ellswift_encode(bytes.as_mut_ptr(), &key.0, entropy.as_ptr())));
    bytes
}

/// The key that the bytes encode.
pub fn decode(bytes: &[u8; 64]) -> PublicKey {
    let key =
        call!(|key: ffi::PublicKey| secp256k1_ellswift_decode(ptr::from_mut(key).cast(), bytes.as_ptr()));
    PublicKey(key.expect("any bytes encode a key"))
}

/// BIP-324's shared secret, for the initiator's and the responder's encodings.
#[inline]
pub fn shared_secret(encodings: [&[u8; 64]; 2], secret: &[u8; 32], is_responder: bool) -> Option<[u8; 32]> {
    let mut shared = [0; 32];
    call!(secp256k1_ellswift_xdh(
        shared.as_mut_ptr(),
        encodings[0].as_ptr(),
        encodings[1].as_ptr(),
        secret.as_ptr(),
        is_responder.into(),
        secp256k1_ellswift_xdh_hash_function_bip324,
        ptr::null_mut()
    ))
    .then_some(shared)
}
