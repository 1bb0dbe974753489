//! MuSig2. The library takes messages of 32 bytes only.

use super::{PublicKey, XOnlyKey};
use secp256k1_sys::{self as ffi, *};
use std::{mem::zeroed, ptr};

/// Like `call!`, for the opaque byte arrays that have no `new`.
macro_rules! filled {
    (|$out:ident: $type:ty| $($call:tt)*) => {{
        // SAFETY: the type is an array of bytes.
        let mut value: $type = unsafe { zeroed() };
        let $out = &mut value;
        call!($($call)*).then_some(value)
    }};
}

fn pointers<'a, T, U: 'a>(items: &'a [T], inner: fn(&'a T) -> &'a U) -> Vec<*const U> {
    items.iter().map(|item| ptr::from_ref(inner(item))).collect()
}

/// An aggregate key with its tweaks.
#[derive(Clone, Copy)]
pub struct Keys(MusigKeyAggCache);

impl Keys {
    /// Aggregates the keys in this order.
    pub fn aggregate(keys: &[PublicKey]) -> Option<Self> {
        let (keys, none) = (pointers(keys, |key| &key.0), ptr::null_mut());
        filled!(|out: MusigKeyAggCache| secp256k1_musig_pubkey_agg(none, out, keys.as_ptr(), keys.len()))
            .map(Self)
    }

    /// Applies a plain or an x-only tweak.
    pub fn tweak(mut self, tweak: &[u8; 32], x_only: bool) -> Option<Self> {
        let add =
            if x_only { secp256k1_musig_pubkey_xonly_tweak_add } else { secp256k1_musig_pubkey_ec_tweak_add };
        call!(add(ptr::null_mut(), &mut self.0, tweak.as_ptr())).then_some(self)
    }

    /// The key.
    pub fn public_key(&self) -> PublicKey {
        PublicKey(call!(|key: ffi::PublicKey| secp256k1_musig_pubkey_get(key, &self.0)).expect("it is valid"))
    }

    /// The key that verifies the signatures.
    pub fn x_only(&self) -> XOnlyKey {
        self.public_key().x_only().0
    }
}

/// A signer's keys.
#[derive(Clone, Copy)]
pub struct Signer {
    secret: [u8; 32],
    pair: ffi::Keypair,
    /// The public key.
    pub key: PublicKey,
}

/// A signer's secret nonce.
pub struct SecretNonce(MusigSecNonce);

impl Signer {
    /// Computes the public key.
    pub fn create(secret: &[u8; 32]) -> Option<Self> {
        let pair = call!(|pair: ffi::Keypair| secp256k1_keypair_create(pair, secret.as_ptr()))?;
        Some(Signer { secret: *secret, pair, key: PublicKey::create(secret)? })
    }

    /// A nonce that depends on the secret key, the aggregate key and the message.
    pub fn nonce(&self, mut entropy: [u8; 32], keys: &Keys, message: &[u8; 32]) -> (SecretNonce, Nonce) {
        let mut secret = MusigSecNonce::dangerous_from_bytes([0; MUSIG_SECNONCE_SIZE]);
        let public = filled!(|out: MusigPubNonce| secp256k1_musig_nonce_gen(
            &mut secret,
            out,
            entropy.as_mut_ptr(),
            self.secret.as_ptr(),
            &self.key.0,
            message.as_ptr(),
            &keys.0,
            ptr::null()
        ));
        (SecretNonce(secret), Nonce(public.expect("the entropy is not zero")))
    }
}

/// A public nonce.
#[derive(Clone, Copy)]
pub struct Nonce(MusigPubNonce);

impl Nonce {
    /// Reads two points.
    pub fn parse(bytes: &[u8; 66]) -> Option<Self> {
        filled!(|out: MusigPubNonce| secp256k1_musig_pubnonce_parse(out, bytes.as_ptr())).map(Self)
    }

    /// The two points.
    pub fn serialize(&self) -> [u8; 66] {
        let mut bytes = [0; 66];
        assert!(call!(secp256k1_musig_pubnonce_serialize(bytes.as_mut_ptr(), &self.0)));
        bytes
    }
}

/// A partial signature.
#[derive(Clone, Copy)]
pub struct Partial(MusigPartialSignature);

impl Partial {
    /// Reads a scalar.
    pub fn parse(bytes: &[u8; 32]) -> Option<Self> {
        filled!(|out: MusigPartialSignature| secp256k1_musig_partial_sig_parse(out, bytes.as_ptr())).map(Self)
    }

    /// The scalar.
    pub fn serialize(&self) -> [u8; 32] {
        let mut bytes = [0; 32];
        assert!(call!(secp256k1_musig_partial_sig_serialize(bytes.as_mut_ptr(), &self.0)));
        bytes
    }
}

/// The second round.
pub struct Session(MusigSession, MusigKeyAggCache);

impl Session {
    /// Aggregates the nonces and processes their sum.
    pub fn new(keys: &Keys, nonces: &[Nonce], message: &[u8; 32]) -> Option<Self> {
        let nonces = pointers(nonces, |nonce| &nonce.0);
        let sum =
            filled!(|out: MusigAggNonce| secp256k1_musig_nonce_agg(out, nonces.as_ptr(), nonces.len()))?;
        filled!(|out: MusigSession| secp256k1_musig_nonce_process(out, &sum, message.as_ptr(), &keys.0))
            .map(|session| Session(session, keys.0))
    }

    /// Makes a partial signature.
    pub fn sign(&self, mut nonce: SecretNonce, signer: &Signer) -> Option<Partial> {
        let (nonce, pair) = (&mut nonce.0, &signer.pair);
        filled!(|out: MusigPartialSignature| secp256k1_musig_partial_sign(out, nonce, pair, &self.1, &self.0))
            .map(Partial)
    }

    /// Verifies a partial signature.
    pub fn verify(&self, key: &PublicKey, nonce: &Nonce, partial: &Partial) -> bool {
        call!(secp256k1_musig_partial_sig_verify(&partial.0, &nonce.0, &key.0, &self.1, &self.0))
    }

    /// Adds the partial signatures, and does not verify the result.
    pub fn aggregate(&self, partials: &[Partial]) -> [u8; 64] {
        let (partials, mut bytes) = (pointers(partials, |partial| &partial.0), [0; 64]);
        let out = bytes.as_mut_ptr();
        assert!(call!(secp256k1_musig_partial_sig_agg(out, &self.0, partials.as_ptr(), partials.len())));
        bytes
    }
}
