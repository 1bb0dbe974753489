//! Seeds and secret texts on their way out of the library.

use core::fmt;
use zeroize::ZeroizeOnDrop;

/// 64 secret bytes, from a mnemonic or from BIP-85. They are wiped when dropped and never printed.
#[derive(Clone)]
pub struct Seed(pub(crate) [u8; 64]);

impl Seed {
    /// The bytes.
    pub fn as_bytes(&self) -> &[u8; 64] {
        &self.0
    }

    pub(crate) fn halves(&self) -> (&[u8; 32], &[u8; 32]) {
        let halves = self.0.as_chunks().0;
        (&halves[0], &halves[1])
    }
}

/// A secret as text. It is wiped when dropped, and shows itself only through its two methods.
#[derive(Clone)]
pub struct SecretText {
    /// Room for 24 of the longest Korean words, or else for BIP-85's hex.
    bytes: [u8; if cfg!(feature = "bip39") { 816 } else { 128 }],
    length: usize,
}

impl SecretText {
    /// The text. A copy of it is not wiped. Outside ASCII, the check of its UTF-8 follows each character's first byte.
    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).expect("only text is written")
    }

    /// The text in UTF-8, without that check.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// `write` puts UTF-8 at the start of a buffer, and gives its length.
    pub(crate) fn written(write: impl FnOnce(&mut [u8]) -> usize) -> Self {
        let mut text = SecretText { bytes: [0; _], length: 0 };
        text.length = write(&mut text.bytes);
        text
    }
}

impl Drop for Seed {
    #[inline]
    fn drop(&mut self) {
        self.0 = [0; 64];
        zeroize::optimization_barrier(self);
    }
}

impl Drop for SecretText {
    fn drop(&mut self) {
        (self.bytes, self.length) = ([0; _], 0);
        zeroize::optimization_barrier(self);
    }
}

impl ZeroizeOnDrop for Seed {}
impl ZeroizeOnDrop for SecretText {}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Seed").finish_non_exhaustive()
    }
}

impl fmt::Debug for SecretText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretText").finish_non_exhaustive()
    }
}
