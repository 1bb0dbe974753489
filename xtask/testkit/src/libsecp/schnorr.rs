//! X-only keys, key pairs and BIP-340.

use super::PublicKey;
use secp256k1_sys::{self as ffi, *};

/// A point with even y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct XOnlyKey(XOnlyPublicKey);

impl XOnlyKey {
    /// Lifts an x coordinate.
    #[inline]
    pub fn parse(bytes: &[u8; 32]) -> Option<Self> {
        call!(|key: XOnlyPublicKey| secp256k1_xonly_pubkey_parse(key, bytes.as_ptr())).map(Self)
    }

    /// The x coordinate.
    #[inline]
    pub fn serialize(&self) -> [u8; 32] {
        let mut bytes = [0; 32];
        assert!(call!(secp256k1_xonly_pubkey_serialize(bytes.as_mut_ptr(), &self.0)));
        bytes
    }

    /// self + tweak·G, in variable time.
    pub fn tweak_add(&self, tweak: &[u8; 32]) -> Option<PublicKey> {
        call!(|sum: ffi::PublicKey| secp256k1_xonly_pubkey_tweak_add(sum, &self.0, tweak.as_ptr()))
            .map(PublicKey)
    }

    /// Whether self + tweak·G has this x coordinate and parity.
    pub fn tweak_add_check(&self, tweak: &[u8; 32], x: &[u8; 32], odd: bool) -> bool {
        call!(secp256k1_xonly_pubkey_tweak_add_check(x.as_ptr(), odd.into(), &self.0, tweak.as_ptr()))
    }

    /// Verifies a BIP-340 signature on a message of any length.
    #[inline]
    pub fn verify(&self, message: &[u8], signature: &[u8; 64]) -> bool {
        call!(secp256k1_schnorrsig_verify(signature.as_ptr(), message.as_ptr(), message.len(), &self.0))
    }
}

impl PublicKey {
    /// The x-only key, and whether y was odd.
    pub fn x_only(&self) -> (XOnlyKey, bool) {
        let mut parity = 0;
        let key = call!(|key: XOnlyPublicKey| secp256k1_xonly_pubkey_from_pubkey(key, &mut parity, &self.0));
        (XOnlyKey(key.expect("every finite point has an x")), parity == 1)
    }
}

/// A secret key with its public key.
#[derive(Clone, Copy, Debug)]
pub struct Keypair(ffi::Keypair);

impl Keypair {
    /// Computes the public key.
    #[inline]
    pub fn create(secret: &[u8; 32]) -> Option<Self> {
        call!(|pair: ffi::Keypair| secp256k1_keypair_create(pair, secret.as_ptr())).map(Self)
    }

    /// The secret key, not negated for an odd y.
    pub fn secret(&self) -> [u8; 32] {
        let mut secret = [0; 32];
        assert!(call!(secp256k1_keypair_sec(secret.as_mut_ptr(), &self.0)));
        secret
    }

    /// The public key.
    pub fn public_key(&self) -> PublicKey {
        PublicKey(
            call!(|key: ffi::PublicKey| secp256k1_keypair_pub(key, &self.0)).expect("the pair is valid"),
        )
    }

    /// The pair of [`XOnlyKey::tweak_add`]'s result.
    pub fn x_only_tweak_add(mut self, tweak: &[u8; 32]) -> Option<Self> {
        call!(secp256k1_keypair_xonly_tweak_add(&mut self.0, tweak.as_ptr())).then_some(self)
    }

    /// Makes a BIP-340 signature on a message of any length.
    #[inline]
    pub fn sign(&self, message: &[u8], entropy: &[u8; 32]) -> [u8; 64] {
        let parameters = SchnorrSigExtraParams::new(None, entropy.as_ptr().cast());
        let mut signature = [0; 64];
        let out = signature.as_mut_ptr();
        assert!(call!(secp256k1_schnorrsig_sign_custom(
            out,
            message.as_ptr(),
            message.len(),
            &self.0,
            &parameters
        )));
        signature
    }
}
