//! Encryption to a public key.

use crate::boundary::{Failure, Result};
use crate::random;
use fastk1_ecies::Error;
use fastk1_keys::{PublicKey, SecretKey};

export!(
    /// Encrypts a message. The ciphertext is 97 bytes longer.
    #[outputs(ciphertext)]
    fn fastk1_ecies_encrypt(public_key: PublicKey, message: &[u8]) -> Result<Vec<u8>> {
        Ok(fastk1_ecies::encrypt(&public_key, message, &*random::fresh()?)?)
    }

    /// Decrypts a ciphertext, and fails if it was changed or is for another key.
    #[outputs(message)]
    fn fastk1_ecies_decrypt(secret_key: SecretKey, ciphertext: &[u8]) -> Result<Vec<u8>> {
        match fastk1_ecies::decrypt(&secret_key, ciphertext) {
            Err(error @ Error::Mismatch) => Err(Failure::verify(error)),
            outcome => Ok(outcome?),
        }
    }
);
