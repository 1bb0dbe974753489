//! MuSig2 against its vectors and libsecp256k1.

mod keys;
mod peer;
mod sessions;
#[cfg(feature = "alloc")]
mod vectors;

use fastk1_musig2::{Keypair, NonceInputs, SecretKey, SecretNonce};
use fastk1_testkit::Rng;

fn pair(secret: &[u8; 32]) -> Keypair {
    Keypair::new(SecretKey::from_bytes(secret).unwrap())
}

fn nonce(signer: &Keypair, rng: &mut Rng) -> SecretNonce {
    SecretNonce::new(&mut rng.bytes(), &signer.public_key(), NonceInputs::new()).unwrap()
}

/// The stored form of BIP-327's secret nonce.
fn framed(nonce: &[u8]) -> Vec<u8> {
    let bytes = [b"mun\x01", nonce].concat();
    [&bytes, &fastk1_hash::sha256(&bytes)[..4]].concat()
}
