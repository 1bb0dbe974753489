//! SHA-256's padding around `sha2`'s compression function. Unlike `sha2`'s own hasher it can start from a constant
//! midstate, so that a tag costs nothing, and it wipes itself.

use sha2::block_api::compress256;
use zeroize::ZeroizeOnDrop;

pub const INITIAL: [u32; 8] =
    [0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19];

/// The SHA-256 of `data`.
pub fn sha256(data: &[u8]) -> [u8; 32] {
    Sha256::new().chain(data).finalize()
}

/// SHA-256's state after exactly one block, such as a doubled tag or a padded HMAC key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Midstate(pub [u32; 8]);

impl zeroize::DefaultIsZeroes for Midstate {}

impl Midstate {
    /// The state after `block`.
    pub fn after(block: &[u8; 64]) -> Self {
        let mut state = INITIAL;
        compress256(&mut state, core::slice::from_ref(block));
        Midstate(state)
    }

    /// The state of a BIP-340 tagged hash before its data.
    pub fn of_tag(tag: &[u8]) -> Self {
        let hash = sha256(tag);
        Self::after(&core::array::from_fn(|i| hash[i % 32]))
    }

    /// A hasher that goes on from here.
    #[inline]
    pub fn resume(&self) -> Sha256 {
        Sha256 { state: self.0, block: [0; 64], length: 64 }
    }

    /// `self.resume().chain(data).finalize()`, with its padding known at compile time. The caller wipes the stack.
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn finish(&self, data: &[u8; 32]) -> [u8; 32] {
        let mut block = [0; 64];
        block[..32].copy_from_slice(data);
        pad_and_finish(&mut { self.0 }, &mut block, 64 + 32)
    }
}

/// A SHA-256 computation in progress. Its time depends only on the lengths of its inputs, and it is wiped when
/// dropped.
#[derive(Clone)]
pub struct Sha256 {
    state: [u32; 8],
    /// The unfinished block, followed by zeros.
    block: [u8; 64],
    length: u64,
}

impl Sha256 {
    /// Starts a plain hash.
    #[inline]
    pub fn new() -> Self {
        Sha256 { state: INITIAL, block: [0; 64], length: 0 }
    }

    /// Starts a tagged hash as BIP-340 defines it: the data follows two copies of the tag's hash. Clone the result
    /// to use one tag many times.
    pub fn tagged(tag: &[u8]) -> Self {
        Midstate::of_tag(tag).resume()
    }

    /// Appends data.
    #[inline]
    pub fn update(&mut self, mut data: &[u8]) {
        let mut filled = (self.length % 64) as usize;
        self.length = self.length.wrapping_add(data.len() as u64);
        if filled + data.len() >= 64 {
            if filled > 0 {
                let head;
                (head, data) = data.split_at(64 - filled);
                self.block[filled..].copy_from_slice(head);
                compress256(&mut self.state, core::slice::from_ref(&self.block));
                self.block = [0; 64];
            }
            let blocks;
            ((blocks, data), filled) = (data.as_chunks(), 0);
            if !blocks.is_empty() {
                compress256(&mut self.state, blocks);
            }
        }
        self.block[filled..filled + data.len()].copy_from_slice(data);
    }

    /// Appends data, in a chain of calls.
    #[inline]
    #[must_use]
    pub fn chain(mut self, data: &[u8]) -> Self {
        self.update(data);
        self
    }

    /// The hash.
    #[inline]
    pub fn finalize(mut self) -> [u8; 32] {
        pad_and_finish(&mut self.state, &mut self.block, self.length)
    }
}

/// The hash of `length` bytes, of which those that `state` lacks are in `block`, followed by zeros.
// On a microcontroller one copy saves flash.
#[cfg_attr(not(target_os = "none"), inline)]
#[cfg_attr(target_os = "none", inline(never))]
fn pad_and_finish(state: &mut [u32; 8], block: &mut [u8; 64], length: u64) -> [u8; 32] {
    let filled = (length % 64) as usize;
    block[filled] = 0x80;
    if filled >= 56 {
        compress256(state, core::slice::from_ref(block));
        *block = [0; 64];
    }
    block[56..].copy_from_slice(&length.wrapping_mul(8).to_be_bytes());
    compress256(state, core::slice::from_ref(block));
    let mut hash = [0; 32];
    for (bytes, word) in hash.as_chunks_mut().0.iter_mut().zip(state) {
        *bytes = word.to_be_bytes();
    }
    hash
}

impl Default for Sha256 {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Sha256 {
    #[inline]
    fn drop(&mut self) {
        // Plain stores and a barrier, as 72 volatile stores would take half as long as a compression.
        (self.state, self.block) = ([0; 8], [0; 64]);
        zeroize::optimization_barrier(self);
    }
}

impl ZeroizeOnDrop for Sha256 {}

impl core::fmt::Debug for Sha256 {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Sha256").finish_non_exhaustive()
    }
}
