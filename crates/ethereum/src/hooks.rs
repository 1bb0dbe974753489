//! The traits by which alloy and revm call another implementation. Neither passes on why a signature failed.

use crate::{Provider, address};
use alloy_primitives::Address;
use fastk1_ecdsa::{RecoveryId, Signature, VerifyingKey};

fn recover(signature: &[u8; 64], id: u8, hash: &[u8; 32]) -> Option<Address> {
    let (signature, id) = (Signature::from_bytes(signature).ok()?, RecoveryId::new(id).ok()?);
    VerifyingKey::recover(hash, &signature, id).ok().map(|key| address(&key))
}

#[cfg(feature = "alloy")]
mod alloy {
    use super::*;
    use alloy_consensus::crypto::{CryptoProvider, RecoveryError};

    impl CryptoProvider for Provider {
        fn recover_signer_unchecked(
            &self,
            bytes: &[u8; 65],
            hash: &[u8; 32],
        ) -> Result<Address, RecoveryError> {
            let [signature @ .., id] = bytes;
            recover(signature, *id, hash).ok_or_else(RecoveryError::new)
        }

        fn verify_and_compute_signer_unchecked(
            &self,
            key: &[u8; 65],
            signature: &[u8; 64],
            hash: &[u8; 32],
        ) -> Result<Address, RecoveryError> {
            let parsed = VerifyingKey::from_bytes(key).ok().zip(Signature::from_bytes(signature).ok());
            let verified =
                parsed.filter(|(key, signature)| key.verify(hash, &signature.normalize_s()).is_ok());
            verified.map(|(key, _)| address(&key)).ok_or_else(RecoveryError::new)
        }
    }
}

#[cfg(feature = "revm")]
impl revm_precompile::Crypto for Provider {
    fn secp256k1_ecrecover(
        &self,
        signature: &[u8; 64],
        id: u8,
        hash: &[u8; 32],
    ) -> Result<[u8; 32], revm_precompile::PrecompileHalt> {
        let word = recover(signature, id, hash).map(|address| address.into_word().0);
        word.ok_or(revm_precompile::PrecompileHalt::Secp256k1RecoverFailed)
    }
}
