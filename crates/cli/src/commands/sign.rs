//! `fastk1 sign`.

use crate::{failure::Failure, hex, scheme::Scheme, secret};
use fastk1::{ecdsa, keys::SecretKey, schnorr};
use zeroize::Zeroizing;

#[derive(clap::Args)]
pub struct Options {
    /// The kind of signature
    #[arg(long)]
    scheme: Scheme,
    /// The message's 32-byte hash, which is not hashed again
    #[arg(long, value_name = "HEX", value_parser = hex::array::<32>)]
    digest: [u8; 32],
    /// 32 bytes for the nonce: Schnorr takes them instead of fresh ones, ECDSA as RFC 6979's extra entropy
    #[arg(long, value_name = "HEX", value_parser = hex::array::<32>)]
    entropy: Option<[u8; 32]>,
    /// ECDSA only: sign again until r is low, as Bitcoin Core does
    #[arg(long)]
    grind: bool,
    /// ECDSA only: print the id that `recover` needs on a second line
    #[arg(long)]
    with_recovery_id: bool,
    #[command(flatten)]
    secret: secret::Source,
}

pub fn run(options: &Options) -> Result<String, Failure> {
    options.scheme.check_ecdsa_only("--grind", options.grind)?;
    options.scheme.check_ecdsa_only("--with-recovery-id", options.with_recovery_id)?;
    let secret = options.secret.read_key()?;
    match options.scheme {
        Scheme::Ecdsa => Ok(sign_ecdsa(secret, options)),
        Scheme::Schnorr => sign_schnorr(secret, options),
    }
}

fn sign_ecdsa(secret: SecretKey, options: &Options) -> String {
    let mut nonce = ecdsa::SignOptions::new();
    if let Some(entropy) = &options.entropy {
        nonce = nonce.entropy(entropy);
    }
    if options.grind {
        nonce = nonce.low_r();
    }
    let (signature, id) = ecdsa::SigningKey::from(secret).sign_with(&options.digest, &nonce);
    let signature = hex::encode(&signature.to_bytes());
    if options.with_recovery_id { format!("{signature}\n{}", id.to_u8()) } else { signature }
}

fn sign_schnorr(secret: SecretKey, options: &Options) -> Result<String, Failure> {
    let entropy = options.entropy.map_or_else(secret::random, |entropy| Ok(Zeroizing::new(entropy)))?;
    Ok(hex::encode(&schnorr::SigningKey::from(secret).sign(&options.digest, &entropy).to_bytes()))
}
