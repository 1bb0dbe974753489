//! The prover's random scalars, as Grin draws them: two from each block of ChaCha20 under a nonce.
//!
//! Block 0 holds α and ρ, block 1 τ₁ and τ₂, and block 2 + i the masks of bit i. Grin draws again if a scalar is not
//! below the order, with a chance of 2^−127. Here it is reduced.

use super::transcript::Transcript;
use chacha20::ChaCha20;
use chacha20::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};
use core::fmt;
use fastk1_group::Scalar;
use fastk1_hash::Sha256;
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

/// The secret that lets its holder read the value and the message from **one** proof. It is wiped when dropped, and
/// never printed.
///
/// Grin's format draws the masks of the value from this nonce alone, so different proofs with one nonce give their
/// values away to everyone. Derive it from a secret key, the commitment and the claim, with a hash, and prove that
/// commitment with one message and in one way only.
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

/// [`taus`] that belong to one proof: the transcript has its statement, A and S, which fix all the rest. Three
/// different proofs with the same τ₁ and τ₂ would be three equations in those and the blinding factor.
pub fn bound_taus(nonce: &RewindNonce, secret: &[u8; 32], transcript: &Transcript) -> Zeroizing<[Scalar; 2]> {
    let hash = Sha256::tagged(b"fastk1/zk/range/taus").chain(&nonce.0).chain(secret);
    taus(&Zeroizing::new(hash.chain(transcript.state()).finalize()))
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
