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
