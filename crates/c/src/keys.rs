//! Keys.

use crate::boundary::{Result, input::each};
use crate::random;
use fastk1_keys::{Keypair, Parity, PublicKey, SecretBytes, SecretKey, XOnlyPublicKey};

/// Reads a list of compressed keys, with the square roots taken in lanes.
pub fn read_public_keys(name: &str, keys: &[[u8; 33]]) -> Result<Vec<PublicKey>> {
    each(name, PublicKey::from_bytes_batch(keys), |key| key)
}

export!(
    /// Makes a random secret key.
    #[outputs(secret_key)]
    fn fastk1_secret_key_generate() -> Result<SecretBytes<32>> {
        Ok(SecretKey::from_bytes(&*random::fresh()?)?.to_bytes())
    }

    /// Adds a tweak to a secret key.
    #[outputs(tweaked)]
    fn fastk1_secret_key_add_tweak(secret_key: SecretKey, tweak: &[u8; 32]) -> Result<SecretBytes<32>> {
        Ok(secret_key.add_tweak(tweak)?.to_bytes())
    }

    /// Multiplies a secret key by a tweak.
    #[outputs(tweaked)]
    fn fastk1_secret_key_mul_tweak(secret_key: SecretKey, tweak: &[u8; 32]) -> Result<SecretBytes<32>> {
        Ok(secret_key.mul_tweak(tweak)?.to_bytes())
    }

    /// Negates a secret key.
    #[outputs(negated)]
    fn fastk1_secret_key_negate(secret_key: SecretKey) -> Result<SecretBytes<32>> {
        Ok(secret_key.negate().to_bytes())
    }

    /// Computes the compressed public key. Its last 32 bytes are the x-only key.
    #[outputs(public_key)]
    fn fastk1_public_key_create(secret_key: SecretKey) -> Result<[u8; 33]> {
        Ok(secret_key.public_key().to_bytes())
    }

    /// Checks a public key, and compresses it.
    #[outputs(compressed)]
    fn fastk1_public_key_compress(public_key: PublicKey) -> Result<[u8; 33]> {
        Ok(public_key.to_bytes())
    }

    /// Checks a public key, and gives its uncompressed form.
    #[outputs(uncompressed)]
    fn fastk1_public_key_decompress(public_key: PublicKey) -> Result<[u8; 65]> {
        Ok(public_key.to_uncompressed())
    }

    /// Adds the tweak times G to a public key.
    #[outputs(tweaked)]
    fn fastk1_public_key_add_tweak(public_key: PublicKey, tweak: &[u8; 32]) -> Result<[u8; 33]> {
        Ok(public_key.add_tweak(tweak)?.to_bytes())
    }

    /// Multiplies a public key by a tweak.
    #[outputs(tweaked)]
    fn fastk1_public_key_mul_tweak(public_key: PublicKey, tweak: &[u8; 32]) -> Result<[u8; 33]> {
        Ok(public_key.mul_tweak(tweak)?.to_bytes())
    }

    /// Negates a public key.
    #[outputs(negated)]
    fn fastk1_public_key_negate(public_key: PublicKey) -> Result<[u8; 33]> {
        Ok(public_key.negate().to_bytes())
    }

    /// Adds a list of public keys.
    #[outputs(sum)]
    fn fastk1_public_key_sum(public_keys: &[[u8; 33]]) -> Result<[u8; 33]> {
        Ok(PublicKey::sum(&read_public_keys("public_keys", public_keys)?)?.to_bytes())
    }

    /// Computes the SHA-256 of the compressed shared point, as libsecp256k1 does by default.
    #[outputs(shared_secret)]
    fn fastk1_ecdh(secret_key: SecretKey, public_key: PublicKey) -> Result<SecretBytes<32>> {
        Ok(secret_key.ecdh_sha256(&public_key))
    }

    /// Computes the shared point's x, as SEC 1 defines ECDH. Hash it before using it as a key.
    #[outputs(shared_x)]
    fn fastk1_ecdh_x(secret_key: SecretKey, public_key: PublicKey) -> Result<SecretBytes<32>> {
        Ok(secret_key.ecdh_x(&public_key))
    }

    /// Computes a Taproot output's key from its x-only internal key, and from its script tree's root, which has 32
    /// bytes or none.
    #[outputs(output_key, is_odd)]
    fn fastk1_taproot_output_key(
        internal_key: XOnlyPublicKey,
        merkle_root: Option<&[u8; 32]>,
    ) -> Result<([u8; 32], bool)> {
        let (key, parity) = fastk1_taproot::output_key(&internal_key, merkle_root)?;
        Ok((key.to_bytes(), parity == Parity::Odd))
    }

    /// Computes the secret key that spends a Taproot output by its key path, from the internal one.
    #[outputs(tweaked)]
    fn fastk1_taproot_secret_key(
        secret_key: SecretKey,
        merkle_root: Option<&[u8; 32]>,
    ) -> Result<SecretBytes<32>> {
        Ok(fastk1_taproot::tweak_keypair(&Keypair::new(secret_key), merkle_root)?.secret_key().to_bytes())
    }
);
