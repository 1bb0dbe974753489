//! The prover's random scalars, as Grin draws them: two from each block of ChaCha20 under a nonce.
//!
//! Block 0 holds α and ρ, block 1 τ₁ and τ₂, and block 2 + i the masks of bit i. Grin draws again if a scalar is not
//! below the order, with a chance of 2^−127. Here it is reduced.

use chacha20::ChaCha20;
use chacha20::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};
use core::fmt;
use fastk1_group::Scalar;
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

/// The secret that lets its holder read the value and the message from **one** proof. It is wiped when dropped, and
/// never printed.
///
/// Different proofs with one nonce can give their values away to everyone. Derive it from a secret key, the
/// commitment and the claim, with a hash, and prove that commitment with one message only.
#[derive(Clone)]
pub struct RewindNonce(pub(super) [u8; 32]);

impl RewindNonce {
    /// Takes 32 uniform, secret bytes.
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        RewindNonce(*bytes)
    }
}

/// α and ρ, which blind A and S.
pub fn alpha_and_rho(nonce: &RewindNonce) -> Zeroizing<[Scalar; 2]> {
    Zeroizing::new(blocks(&nonce.0, 0)())
}

/// τ₁ and τ₂, which blind T₁ and T₂, and through τₓ the commitments' blinding factors.
pub fn taus(nonce: &[u8; 32]) -> Zeroizing<[Scalar; 2]> {
    Zeroizing::new(blocks(nonce, 1)())
}

/// Each bit's elements of s_L and s_R in turn.
pub fn masks(nonce: &RewindNonce) -> impl Iterator<Item = [Scalar; 2]> {
    core::iter::repeat_with(blocks(&nonce.0, 2))
}

fn blocks(nonce: &[u8; 32], first: u32) -> impl FnMut() -> [Scalar; 2] + use<> {
    let mut cipher = ChaCha20::new(nonce.into(), &[0; 12].into());
    cipher.seek(64 * first);
    move || {
        let mut block = Zeroizing::new([[0; 32]; 2]);
        cipher.apply_keystream(block.as_flattened_mut());
        block.each_ref().map(Scalar::from_bytes_reduced)
    }
}

impl Drop for RewindNonce {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

impl ZeroizeOnDrop for RewindNonce {}

impl fmt::Debug for RewindNonce {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RewindNonce").finish_non_exhaustive()
    }
}
