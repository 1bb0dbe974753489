//! HMAC-SHA-512 around `sha2`'s compression function. The key's two blocks are hashed once, so each child of a
//! range and each round of PBKDF2 costs two compressions, and every state is wiped.

use crate::Seed;
use sha2::block_api::compress512;

const BLOCK: usize = 128;

const INITIAL: [u64; 8] = [
    0x6a09e667f3bcc908,
    0xbb67ae8584caa73b,
    0x3c6ef372fe94f82b,
    0xa54ff53a5f1d36f1,
    0x510e527fade682d1,
    0x9b05688c2b3e6c1f,
    0x1f83d9abfb41bd6b,
    0x5be0cd19137e2179,
];

/// A key, as the states after its two padded blocks.
pub struct HmacSha512 {
    inner: [u64; 8],
    outer: [u64; 8],
}

impl HmacSha512 {
    pub fn new(key: &[u8]) -> Self {
        if key.len() > BLOCK {
            return Self::new(&finish(INITIAL, 0, &[key]).0);
        }
        let padded = |pad: u8| {
            let (mut state, mut block) = (INITIAL, [[pad; BLOCK]]);
            block[0].iter_mut().zip(key).for_each(|(byte, key)| *byte ^= key);
            compress512(&mut state, &block);
            block = [[0; BLOCK]];
            zeroize::optimization_barrier(&block);
            state
        };
        HmacSha512 { inner: padded(0x36), outer: padded(0x5c) }
    }

    /// The authenticator of the parts, one after another.
    #[inline]
    pub fn mac(&self, parts: &[&[u8]]) -> Seed {
        finish(self.outer, BLOCK, &[&finish(self.inner, BLOCK, parts).0])
    }
}

/// The hash of `length` bytes in whole blocks, which led to `state`, and then of the parts.
#[inline]
fn finish(mut state: [u64; 8], mut length: usize, parts: &[&[u8]]) -> Seed {
    let mut block = [0; BLOCK];
    let mut compress = |block: &mut [u8; BLOCK]| {
        compress512(&mut state, core::slice::from_ref(block));
        *block = [0; BLOCK];
    };
    for mut part in parts.iter().copied() {
        while !part.is_empty() {
            let (head, rest) = part.split_at(part.len().min(BLOCK - length % BLOCK));
            block[length % BLOCK..][..head.len()].copy_from_slice(head);
            (part, length) = (rest, length + head.len());
            if length.is_multiple_of(BLOCK) {
                compress(&mut block);
            }
        }
    }
    block[length % BLOCK] = 0x80;
    if length % BLOCK >= BLOCK - 16 {
        compress(&mut block);
    }
    block[BLOCK - 16..].copy_from_slice(&(8 * length as u128).to_be_bytes());
    compress(&mut block);
    zeroize::optimization_barrier(&block);

    let mut hash = Seed([0; 64]);
    hash.0.as_chunks_mut().0.iter_mut().zip(&state).for_each(|(bytes, word)| *bytes = word.to_be_bytes());
    state = [0; 8];
    zeroize::optimization_barrier(&state);
    hash
}

impl Drop for HmacSha512 {
    fn drop(&mut self) {
        (self.inner, self.outer) = ([0; 8], [0; 8]);
        zeroize::optimization_barrier(self);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hmac::{Hmac, KeyInit, Mac};

    #[test]
    fn keys_and_messages_of_every_length_agree_with_the_hmac_crate() {
        let mut rng = fastk1_testkit::Rng::new(1);
        for length in 0..400 {
            let (key, message) = (rng.vec(length), rng.vec(399 - length));
            let (first, second) = message.split_at(rng.below(message.len() + 1));
            let expected = Hmac::<sha2::Sha512>::new_from_slice(&key).unwrap().chain_update(&message);
            assert_eq!(HmacSha512::new(&key).mac(&[first, second]).0, expected.finalize().into_bytes()[..]);
        }
    }
}
