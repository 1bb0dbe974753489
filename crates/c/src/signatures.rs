//! ECDSA and BIP-340 signatures.

use crate::boundary::{Failure, Result};
use crate::random;
use fastk1_ecdsa::{self as ecdsa, RecoveryId, SignOptions};
use fastk1_keys::{PublicKey, SecretKey, XOnlyPublicKey};
use fastk1_schnorr::{self as schnorr, SigningKey as Signer};

handle!(
    /// A BIP-340 key pair, which signs without computing its public key each time.
    Signer,
    fastk1_schnorr_signer_free
);

export!(
    /// Hashes a message, as ECDSA needs.
    #[outputs(digest)]
    fn fastk1_sha256(message: &[u8]) -> Result<[u8; 32]> {
        Ok(fastk1_hash::sha256(message))
    }

    /// Signs a digest by RFC 6979. The signature is r and then a low s.
    #[outputs(signature)]
    fn fastk1_ecdsa_sign(secret_key: SecretKey, digest: &[u8; 32]) -> Result<[u8; 64]> {
        Ok(ecdsa::SigningKey::from(secret_key).sign(digest).to_bytes())
    }

    /// Signs a digest as Bitcoin Core does, again and again until r saves a byte of DER.
    #[outputs(signature)]
    fn fastk1_ecdsa_sign_low_r(secret_key: SecretKey, digest: &[u8; 32]) -> Result<[u8; 64]> {
        Ok(ecdsa::SigningKey::from(secret_key).sign_with(digest, &SignOptions::new().low_r()).0.to_bytes())
    }

    /// Signs a digest by RFC 6979, and gives the id, from 0 to 3, that recovers the public key.
    #[outputs(signature, recovery_id)]
    fn fastk1_ecdsa_sign_recoverable(secret_key: SecretKey, digest: &[u8; 32]) -> Result<([u8; 64], u32)> {
        let (signature, id) = ecdsa::SigningKey::from(secret_key).sign_recoverable(digest);
        Ok((signature.to_bytes(), id.to_u8().into()))
    }

    /// Fails unless the signature is valid and has a low s.
    fn fastk1_ecdsa_verify(
        public_key: PublicKey,
        digest: &[u8; 32],
        signature: ecdsa::Signature,
    ) -> Result<()> {
        ecdsa::VerifyingKey::from(public_key).verify(digest, &signature).map_err(Failure::verify)
    }

    /// Recovers the signer's key, even from a high s. Nearly every signature gives some key, so compare it with the
    /// one that you expect.
    #[outputs(public_key)]
    fn fastk1_ecdsa_recover(
        digest: &[u8; 32],
        signature: ecdsa::Signature,
        recovery_id: u32,
    ) -> Result<[u8; 33]> {
        let id = u8::try_from(recovery_id).ok().and_then(|id| RecoveryId::new(id).ok());
        let id = id.ok_or_else(|| Failure::argument("recovery_id: it is not from 0 to 3"))?;
        Ok(ecdsa::VerifyingKey::recover(digest, &signature, id)?.to_bytes())
    }

    /// Gives the same signature with a low s, for one from a library that allows either.
    #[outputs(normalized)]
    fn fastk1_ecdsa_normalize(signature: ecdsa::Signature) -> Result<[u8; 64]> {
        Ok(signature.normalize_s().to_bytes())
    }

    /// Writes a signature in DER.
    #[outputs(der)]
    fn fastk1_ecdsa_to_der(signature: ecdsa::Signature) -> Result<Vec<u8>> {
        Ok(signature.to_der().to_vec())
    }

    /// Reads a signature in strict DER, with no sighash byte.
    #[outputs(signature)]
    fn fastk1_ecdsa_from_der(der: &[u8]) -> Result<[u8; 64]> {
        Ok(ecdsa::Signature::from_der(der)?.to_bytes())
    }

    /// Computes the x-only public key.
    #[outputs(x_only_key)]
    fn fastk1_schnorr_public_key(secret_key: SecretKey) -> Result<[u8; 32]> {
        Ok(secret_key.public_key().x_only().0.to_bytes())
    }

    /// Signs a message of any length. Leave `entropy` empty for fresh random bytes, or give 32 to fix the signature.
    #[outputs(signature)]
    fn fastk1_schnorr_sign(
        secret_key: SecretKey,
        message: &[u8],
        entropy: Option<&[u8; 32]>,
    ) -> Result<[u8; 64]> {
        Ok(Signer::from(secret_key).sign(message, &*random::given_or_fresh(entropy)?).to_bytes())
    }

    /// Fails unless the signature is valid.
    fn fastk1_schnorr_verify(
        x_only_key: XOnlyPublicKey,
        message: &[u8],
        signature: schnorr::Signature,
    ) -> Result<()> {
        schnorr::VerifyingKey::from(x_only_key).verify(message, &signature).map_err(Failure::verify)
    }

    /// Makes a signer, for a key that signs more than once.
    #[outputs(signer)]
    fn fastk1_schnorr_signer_new(secret_key: SecretKey) -> Result<Box<Signer>> {
        Ok(Box::new(secret_key.into()))
    }

    /// Signs a message of any length. Leave `entropy` empty for fresh random bytes, or give 32 to fix the signature.
    #[outputs(signature)]
    fn fastk1_schnorr_signer_sign(
        signer: &Signer,
        message: &[u8],
        entropy: Option<&[u8; 32]>,
    ) -> Result<[u8; 64]> {
        Ok(signer.sign(message, &*random::given_or_fresh(entropy)?).to_bytes())
    }

    /// Signs each of a list of 32-byte messages, in vector lanes.
    #[outputs(signatures)]
    fn fastk1_schnorr_signer_sign_batch(
        signer: &Signer,
        messages: &[[u8; 32]],
        entropy: Option<&[u8; 32]>,
    ) -> Result<Vec<u8>> {
        let entropy = random::given_or_fresh(entropy)?;
        let items = Vec::from_iter(messages.iter().map(|message| (signer, message, &*entropy)));
        Ok(schnorr::sign_batch(&items).iter().flat_map(schnorr::Signature::to_bytes).collect())
    }
);
