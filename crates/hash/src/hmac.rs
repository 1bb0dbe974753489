//! HMAC-SHA-256 (RFC 2104), and the generator that RFC 6979 builds from it.

use crate::sha256::{Midstate, sha256};
use core::fmt;
use fastk1_base::backend::{Depth, guard};
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

/// An HMAC-SHA-256 key, with its two padded blocks already hashed. It is wiped when dropped.
#[derive(Clone)]
pub struct HmacSha256 {
    pub(crate) inner: Midstate,
    pub(crate) outer: Midstate,
}

impl HmacSha256 {
    /// The key of all zeros, with which every RFC 6979 nonce starts.
    pub(crate) const ZERO_KEY: Self = HmacSha256 {
        inner: Midstate([
            0xf454dead, 0x9725214f, 0x90daf2a0, 0xdf1228ea, 0x64e5750f, 0xa3924181, 0x824a932b, 0xf8e04e32,
        ]),
        outer: Midstate([
            0xd385480f, 0x7abb6477, 0x37c9c538, 0x5dd82467, 0x8e043a72, 0x753434b0, 0xdeb82818, 0x361d45a6,
        ]),
    };

    /// Prepares a key of any length.
    pub fn new(key: &[u8]) -> Self {
        guard(Depth::Light, || Self::keyed(key))
    }

    /// The authenticator of the parts, one after another.
    pub fn mac(&self, parts: &[&[u8]]) -> [u8; 32] {
        guard(Depth::Light, || self.tag(parts))
    }

    #[inline]
    fn keyed(key: &[u8]) -> Self {
        let hashed;
        let key = if key.len() > 64 {
            hashed = Zeroizing::new(sha256(key));
            &hashed[..]
        } else {
            key
        };
        let padded = |pad: u8| {
            let mut block = [0; 64];
            block[..key.len()].copy_from_slice(key);
            Midstate::after(&block.map(|byte| byte ^ pad))
        };
        HmacSha256 { inner: padded(0x36), outer: padded(0x5c) }
    }

    #[inline]
    fn tag(&self, parts: &[&[u8]]) -> [u8; 32] {
        let mut inner = self.inner.resume();
        parts.iter().for_each(|part| inner.update(part));
        self.outer.finish(&inner.finalize())
    }

    /// `tag(&[value])`.
    fn tag_of_hash(&self, value: &[u8; 32]) -> [u8; 32] {
        self.outer.finish(&self.inner.finish(value))
    }
}

/// The HMAC-DRBG of RFC 6979, section 3.2, on SHA-256. It is wiped when dropped.
pub struct HmacDrbg {
    key: HmacSha256,
    value: [u8; 32],
    used: bool,
}

impl HmacDrbg {
    /// Seeds a generator (steps b to g).
    pub fn new(seed: &[u8]) -> Self {
        guard(Depth::Light, || Self::seeded(seed))
    }

    #[inline(always)]
    fn seeded(seed: &[u8]) -> Self {
        let mut drbg = HmacDrbg { key: HmacSha256::ZERO_KEY, value: [1; 32], used: false };
        drbg.stir(0, seed);
        drbg.stir(1, seed);
        drbg
    }

    /// The next candidate (step h).
    pub fn generate(&mut self) -> [u8; 32] {
        guard(Depth::Light, || {
            if self.used {
                self.stir(0, &[]);
            }
            (self.value, self.used) = (self.key.tag_of_hash(&self.value), true);
            self.value
        })
    }

    fn stir(&mut self, separator: u8, seed: &[u8]) {
        self.key = HmacSha256::keyed(&self.key.tag(&[&self.value, &[separator], seed]));
        self.value = self.key.tag_of_hash(&self.value);
    }
}

/// `HmacDrbg::new(seed).generate()`. The caller wipes the stack.
pub fn first_candidate(seed: &[u8]) -> [u8; 32] {
    let drbg = HmacDrbg::seeded(seed);
    drbg.key.tag_of_hash(&drbg.value)
}

impl Drop for HmacSha256 {
    fn drop(&mut self) {
        self.inner.zeroize();
        self.outer.zeroize();
    }
}

impl Drop for HmacDrbg {
    fn drop(&mut self) {
        self.value.zeroize();
    }
}

impl ZeroizeOnDrop for HmacSha256 {}
impl ZeroizeOnDrop for HmacDrbg {}

impl fmt::Debug for HmacSha256 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HmacSha256").finish_non_exhaustive()
    }
}

impl fmt::Debug for HmacDrbg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HmacDrbg").finish_non_exhaustive()
    }
}
