//! Secret and public keys, their tweaks, and ECDH.

use crate::numbers;
use num_bigint::BigUint;
use secp256k1_sys::{self as ffi, types::*, *};
use std::ptr;

/// Whether the value is in `1..n`.
pub fn secret_is_valid(secret: &[u8; 32]) -> bool {
    call!(secp256k1_ec_seckey_verify(secret.as_ptr()))
}

/// −secret.
pub fn secret_negate(secret: &[u8; 32]) -> Option<[u8; 32]> {
    let mut result = *secret;
    call!(secp256k1_ec_seckey_negate(result.as_mut_ptr())).then_some(result)
}

/// secret + tweak.
pub fn secret_tweak_add(secret: &[u8; 32], tweak: &[u8; 32]) -> Option<[u8; 32]> {
    let mut result = *secret;
    call!(secp256k1_ec_seckey_tweak_add(result.as_mut_ptr(), tweak.as_ptr())).then_some(result)
}

/// secret · tweak.
pub fn secret_tweak_mul(secret: &[u8; 32], tweak: &[u8; 32]) -> Option<[u8; 32]> {
    let mut result = *secret;
    call!(secp256k1_ec_seckey_tweak_mul(result.as_mut_ptr(), tweak.as_ptr())).then_some(result)
}

/// k·G uncompressed, or `None` for infinity, for any k.
pub fn multiple_of_g(k: &BigUint) -> Option<[u8; 65]> {
    PublicKey::create(&numbers::to_bytes(&(k % numbers::n()))).map(|key| key.serialize_uncompressed())
}

/// A finite point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey(pub(super) ffi::PublicKey);

impl PublicKey {
    /// secret·G, in constant time.
    #[inline]
    pub fn create(secret: &[u8; 32]) -> Option<Self> {
        call!(|key: ffi::PublicKey| secp256k1_ec_pubkey_create(key, secret.as_ptr())).map(Self)
    }

    /// Reads a compressed, uncompressed or hybrid key.
    #[inline]
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        call!(|key: ffi::PublicKey| secp256k1_ec_pubkey_parse(key, bytes.as_ptr(), bytes.len())).map(Self)
    }

    /// The compressed form.
    #[inline]
    pub fn serialize(&self) -> [u8; 33] {
        self.encode(SECP256K1_SER_COMPRESSED)
    }

    /// The uncompressed form.
    #[inline]
    pub fn serialize_uncompressed(&self) -> [u8; 65] {
        self.encode(SECP256K1_SER_UNCOMPRESSED)
    }

    #[inline]
    fn encode<const N: usize>(&self, form: c_uint) -> [u8; N] {
        let (mut bytes, mut len) = ([0; N], N);
        assert!(call!(secp256k1_ec_pubkey_serialize(bytes.as_mut_ptr(), &mut len, &self.0, form)));
        bytes
    }

    /// −self.
    pub fn negate(mut self) -> Self {
        assert!(call!(secp256k1_ec_pubkey_negate(&mut self.0)));
        self
    }

    /// self + tweak·G, in variable time.
    #[inline]
    pub fn tweak_add(mut self, tweak: &[u8; 32]) -> Option<Self> {
        call!(secp256k1_ec_pubkey_tweak_add(&mut self.0, tweak.as_ptr())).then_some(self)
    }

    /// tweak·self, in variable time.
    #[inline]
    pub fn tweak_mul(mut self, tweak: &[u8; 32]) -> Option<Self> {
        call!(secp256k1_ec_pubkey_tweak_mul(&mut self.0, tweak.as_ptr())).then_some(self)
    }

    /// The sum, unless it is infinity. Partial sums may be infinite.
    pub fn combine(keys: &[Self]) -> Option<Self> {
        // The library aborts on an empty list.
        if keys.is_empty() {
            return None;
        }
        let terms: Vec<_> = keys.iter().map(|key| ptr::from_ref(&key.0)).collect();
        call!(|sum: ffi::PublicKey| secp256k1_ec_pubkey_combine(sum, terms.as_ptr(), terms.len())).map(Self)
    }

    /// self + other: [`PublicKey::combine`] without its allocation.
    #[inline]
    pub fn plus(&self, other: &Self) -> Option<Self> {
        let terms = [ptr::from_ref(&self.0), ptr::from_ref(&other.0)];
        call!(|sum: ffi::PublicKey| secp256k1_ec_pubkey_combine(sum, terms.as_ptr(), 2)).map(Self)
    }

    /// SHA-256 of the compressed secret·self, in constant time.
    #[inline]
    pub fn ecdh(&self, secret: &[u8; 32]) -> Option<[u8; 32]> {
        let mut hash = [0; 32];
        call!(secp256k1_ecdh(hash.as_mut_ptr(), &self.0, secret.as_ptr(), None, ptr::null_mut()))
            .then_some(hash)
    }

    /// x ‖ y of secret·self, in constant time.
    #[inline]
    pub fn ecdh_point(&self, secret: &[u8; 32]) -> Option<[u8; 64]> {
        let mut point = [0; 64];
        call!(secp256k1_ecdh(point.as_mut_ptr(), &self.0, secret.as_ptr(), Some(copy_point), ptr::null_mut()))
            .then_some(point)
    }
}

unsafe extern "C" fn copy_point(out: *mut u8, x: *const u8, y: *const u8, _: *mut c_void) -> c_int {
    // SAFETY: `out` is the 64 bytes of `ecdh_point`, and the library's coordinates have 32 bytes each.
    unsafe {
        out.copy_from_nonoverlapping(x, 32);
        out.add(32).copy_from_nonoverlapping(y, 32);
    }
    1
}
