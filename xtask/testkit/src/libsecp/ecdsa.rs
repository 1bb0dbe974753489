//! ECDSA and recovery.

use super::PublicKey;
use secp256k1_sys::{self as ffi, recovery::*, types::c_void, *};
use std::ptr;

/// A parsed pair (r, s). Either may be zero, and s may be high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature(ffi::Signature);

impl Signature {
    /// Signs with the RFC 6979 nonce, into which `entropy` is mixed, and makes S low.
    #[inline]
    pub fn sign(secret: &[u8; 32], digest: &[u8; 32], entropy: Option<&[u8; 32]>) -> Option<Self> {
        let (digest, secret, entropy) = (digest.as_ptr(), secret.as_ptr(), nonce_data(entropy));
        call!(|out: ffi::Signature| secp256k1_ecdsa_sign(out, digest, secret, None, entropy)).map(Self)
    }

    /// Reads r ‖ s.
    #[inline]
    pub fn parse_compact(bytes: &[u8; 64]) -> Option<Self> {
        call!(|out: ffi::Signature| secp256k1_ecdsa_signature_parse_compact(out, bytes.as_ptr())).map(Self)
    }

    /// Reads strict DER. A number that is negative or not below n parses, as zero, and never verifies.
    #[inline]
    pub fn parse_der(der: &[u8]) -> Option<Self> {
        call!(|out: ffi::Signature| secp256k1_ecdsa_signature_parse_der(out, der.as_ptr(), der.len()))
            .map(Self)
    }

    /// Reads DER as Bitcoin's consensus does. If r or s is not below n, both become zero.
    #[inline]
    pub fn parse_der_lax(der: &[u8]) -> Option<Self> {
        call!(|out: ffi::Signature| ecdsa_signature_parse_der_lax(out, der.as_ptr(), der.len())).map(Self)
    }

    /// r ‖ s.
    #[inline]
    pub fn serialize_compact(&self) -> [u8; 64] {
        let mut bytes = [0; 64];
        assert!(call!(secp256k1_ecdsa_signature_serialize_compact(bytes.as_mut_ptr(), &self.0)));
        bytes
    }

    /// Strict DER.
    pub fn serialize_der(&self) -> Vec<u8> {
        let mut der = [0; 72];
        let mut len = der.len();
        assert!(call!(secp256k1_ecdsa_signature_serialize_der(der.as_mut_ptr(), &mut len, &self.0)));
        der[..len].to_vec()
    }

    /// The same signature with low S.
    #[inline]
    pub fn normalize(self) -> Self {
        let mut low = self;
        let was_high = call!(secp256k1_ecdsa_signature_normalize(&mut low.0, &self.0));
        if was_high { low } else { self }
    }

    /// Strict verification, which refuses high S.
    #[inline]
    pub fn verify(&self, digest: &[u8; 32], key: &PublicKey) -> bool {
        call!(secp256k1_ecdsa_verify(&self.0, digest.as_ptr(), &key.0))
    }
}

/// A signature with its recovery id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecoverableSignature(recovery::RecoverableSignature);

impl RecoverableSignature {
    /// As [`Signature::sign`].
    #[inline]
    pub fn sign(secret: &[u8; 32], digest: &[u8; 32], entropy: Option<&[u8; 32]>) -> Option<Self> {
        let (digest, secret, entropy) = (digest.as_ptr(), secret.as_ptr(), nonce_data(entropy));
        let mut out = recovery::RecoverableSignature::new();
        call!(secp256k1_ecdsa_sign_recoverable(&mut out, digest, secret, None, entropy)).then_some(Self(out))
    }

    /// Reads r ‖ s and an id from 0 to 3.
    #[inline]
    pub fn parse(bytes: &[u8; 64], id: u8) -> Option<Self> {
        let mut out = recovery::RecoverableSignature::new();
        // The library aborts on a larger id.
        (id < 4
            && call!(secp256k1_ecdsa_recoverable_signature_parse_compact(
                &mut out,
                bytes.as_ptr(),
                id.into()
            )))
        .then_some(Self(out))
    }

    /// r ‖ s and the id.
    #[inline]
    pub fn serialize(&self) -> ([u8; 64], u8) {
        let (mut bytes, mut id) = ([0; 64], 0);
        assert!(call!(secp256k1_ecdsa_recoverable_signature_serialize_compact(
            bytes.as_mut_ptr(),
            &mut id,
            &self.0
        )));
        (bytes, id as u8)
    }

    /// The signer's key. High S is accepted.
    #[inline]
    pub fn recover(&self, digest: &[u8; 32]) -> Option<PublicKey> {
        call!(|key: ffi::PublicKey| secp256k1_ecdsa_recover(key, &self.0, digest.as_ptr())).map(PublicKey)
    }
}

#[inline]
fn nonce_data(entropy: Option<&[u8; 32]>) -> *const c_void {
    entropy.map_or(ptr::null(), |entropy| entropy.as_ptr().cast())
}
