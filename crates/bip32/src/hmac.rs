//! HMAC-SHA-512 from the `hmac` crate, into a secret type.
//!
//! That crate wipes its states when they are dropped, but leaves the padded key and the inner hash on the stack.
//! So with a secret, call it under a guard.

use crate::Seed;
use hmac::{Hmac, KeyInit, Mac};

/// A key, whose two padded blocks are hashed once for all the children of a range.
pub struct HmacSha512(Hmac<sha2::Sha512>);

impl HmacSha512 {
    pub fn new(key: &[u8]) -> Self {
        HmacSha512(Hmac::new_from_slice(key).expect("HMAC takes a key of any length"))
    }

    /// The authenticator of the parts, one after another.
    pub fn mac(&self, parts: &[&[u8]]) -> Seed {
        let mut state = self.0.clone();
        parts.iter().for_each(|part| state.update(part));
        Seed(state.finalize().into_bytes().into())
    }
}
