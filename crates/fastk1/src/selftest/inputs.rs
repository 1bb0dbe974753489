//! The inputs of case `i`. None is secret.

use crate::hash::Sha256;

fn seeded(purpose: &[u8], i: usize) -> [u8; 32] {
    Sha256::new().chain(b"fastk1/selftest/").chain(purpose).chain(&(i as u64).to_be_bytes()).finalize()
}

pub fn secret(i: usize) -> [u8; 32] {
    seeded(b"secret", i)
}

pub fn entropy(i: usize) -> [u8; 32] {
    seeded(b"entropy", i)
}

/// What is signed.
pub fn digest(i: usize) -> [u8; 32] {
    seeded(b"digest", i)
}

/// What is verified: in every third case not what was signed, so that neither verdict can be constant.
pub fn claim(i: usize) -> [u8; 32] {
    if i % 3 == 1 { seeded(b"forged", i) } else { digest(i) }
}

/// A compressed key, which is on the curve about half of the time.
pub fn encoding(i: usize) -> [u8; 33] {
    let mut bytes = [2 + (i % 2) as u8; 33];
    bytes[1..].copy_from_slice(&seeded(b"x", i));
    bytes
}
