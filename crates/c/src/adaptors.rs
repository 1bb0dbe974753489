//! Adaptor signatures. A pre-signature is a signature that is encrypted to a point, which is a public key. The
//! point's secret adapts it into a signature, and whoever sees both can extract that secret.

use crate::boundary::{Failure, Result};
use crate::random;
use fastk1_ecdsa::{self as ecdsa, adaptor::PreSignature as Ecdsa};
use fastk1_keys::{Keypair, PublicKey, SecretBytes, SecretKey, XOnlyPublicKey};
use fastk1_schnorr::{self as schnorr, adaptor::PreSignature as Schnorr};

export!(
    /// Pre-signs a digest, as the DLC specification does. The result reveals the Diffie-Hellman secret of the key
    /// and the point, so never use the key for ECDH, ECIES or silent payments.
    #[outputs(pre_signature)]
    fn fastk1_ecdsa_adaptor_sign(
        secret_key: SecretKey,
        digest: &[u8; 32],
        point: PublicKey,
    ) -> Result<[u8; 162]> {
        Ok(Ecdsa::sign(&secret_key.into(), digest, &point, &*random::fresh()?).to_bytes())
    }

    /// Fails unless the point's secret will adapt the 162-byte pre-signature into the key's signature.
    fn fastk1_ecdsa_adaptor_verify(
        public_key: PublicKey,
        digest: &[u8; 32],
        point: PublicKey,
        pre_signature: &[u8; 162],
    ) -> Result<()> {
        Ecdsa::from_bytes(pre_signature)?.verify(&public_key.into(), digest, &point).map_err(Failure::verify)
    }

    /// Adapts a pre-signature, which you have verified, with its point's secret.
    #[outputs(signature)]
    fn fastk1_ecdsa_adaptor_adapt(pre_signature: &[u8; 162], point_secret: SecretKey) -> Result<[u8; 64]> {
        Ok(Ecdsa::from_bytes(pre_signature)?.adapt(&point_secret).to_bytes())
    }

    /// Extracts the point's secret from the signature that was adapted with it.
    #[outputs(point_secret)]
    fn fastk1_ecdsa_adaptor_extract(
        pre_signature: &[u8; 162],
        signature: ecdsa::Signature,
        point: PublicKey,
    ) -> Result<SecretBytes<32>> {
        Ok(Ecdsa::from_bytes(pre_signature)?.extract(&signature, &point).map_err(Failure::verify)?.to_bytes())
    }

    /// Pre-signs a message for BIP-340.
    #[outputs(pre_signature)]
    fn fastk1_schnorr_adaptor_sign(
        secret_key: SecretKey,
        message: &[u8],
        point: PublicKey,
    ) -> Result<[u8; 65]> {
        Ok(Schnorr::sign(&Keypair::new(secret_key), message, &point, &*random::fresh()?).to_bytes())
    }

    /// Fails unless the point's secret will adapt the 65-byte pre-signature into the key's signature.
    fn fastk1_schnorr_adaptor_verify(
        x_only_key: XOnlyPublicKey,
        message: &[u8],
        point: PublicKey,
        pre_signature: &[u8; 65],
    ) -> Result<()> {
        Schnorr::from_bytes(pre_signature)?
            .verify(&x_only_key.into(), message, &point)
            .map_err(Failure::verify)
    }

    /// Adapts a pre-signature, which you have verified, with its point's secret.
    #[outputs(signature)]
    fn fastk1_schnorr_adaptor_adapt(pre_signature: &[u8; 65], point_secret: SecretKey) -> Result<[u8; 64]> {
        Ok(Schnorr::from_bytes(pre_signature)?.adapt(&point_secret).to_bytes())
    }

    /// Extracts the point's secret from the signature that was adapted with it.
    #[outputs(point_secret)]
    fn fastk1_schnorr_adaptor_extract(
        pre_signature: &[u8; 65],
        signature: schnorr::Signature,
        point: PublicKey,
    ) -> Result<SecretBytes<32>> {
        Ok(Schnorr::from_bytes(pre_signature)?
            .extract(&signature, &point)
            .map_err(Failure::verify)?
            .to_bytes())
    }
);
