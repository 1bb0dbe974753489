//! The ciphersuite's hashes H1 to H5.

use crate::PublicKey;
use fastk1_group::{AffinePoint, Scalar};
use fastk1_hash::Sha256;

const CONTEXT: &[u8] = b"FROST-secp256k1-SHA256-v1";

/// The start of H4 (`msg`) or H5 (`com`).
pub fn labelled(label: &[u8]) -> Sha256 {
    Sha256::new().chain(CONTEXT).chain(label)
}

/// The start of the input of [`to_scalar`].
pub fn padded() -> Sha256 {
    Sha256::new().chain(&[0; 64])
}

/// H1 (`rho`), H2 (`chal`) or H3 (`nonce`): RFC 9380's `expand_message_xmd` to 48 bytes, reduced modulo the order.
pub fn to_scalar(label: &[u8], input: Sha256) -> Scalar {
    let finish = |hash: Sha256| {
        hash.chain(CONTEXT).chain(label).chain(&[(CONTEXT.len() + label.len()) as u8]).finalize()
    };
    let seed = finish(input.chain(&[0, 48, 0]));
    let high = finish(Sha256::new().chain(&seed).chain(&[1]));
    let mixed: [u8; 32] = core::array::from_fn(|i| seed[i] ^ high[i]);
    let mut low = [0; 32];
    low[16..].copy_from_slice(&finish(Sha256::new().chain(&mixed).chain(&[2]))[..16]);
    let two_to_the_128 = Scalar::from_canonical_limbs([0, 0, 1, 0]);
    Scalar::from_bytes_reduced(&high) * two_to_the_128 + Scalar::from_bytes_reduced(&low)
}

/// The challenge c.
pub fn challenge(nonce: &AffinePoint, key: &PublicKey, message: &[u8]) -> Scalar {
    to_scalar(b"chal", padded().chain(&nonce.to_compressed()).chain(&key.to_bytes()).chain(message))
}
