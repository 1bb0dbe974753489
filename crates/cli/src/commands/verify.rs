//! `fastk1 verify`.

use crate::{failure::Failure, hex, public_key, scheme::Scheme};
use fastk1::{ecdsa, schnorr};
use std::path::PathBuf;

/// The first byte of every DER signature, strict or lax.
const DER_SEQUENCE: u8 = 0x30;

#[derive(clap::Args)]
pub struct Options {
    /// The kind of signature
    #[arg(long)]
    scheme: Scheme,
    /// The message's 32-byte hash, which is not hashed again
    #[arg(long, value_name = "HEX", value_parser = hex::array::<32>)]
    digest: [u8; 32],
    /// The signer's key: 33 or 65 bytes for ECDSA, 32 or 33 for Schnorr, or DER
    #[arg(long, value_name = "HEX", value_parser = hex::bytes, required_unless_present = "pubkey_file")]
    pubkey: Option<Box<[u8]>>,
    /// A file with the signer's key, in PEM, DER or hex
    #[arg(long, value_name = "FILE", conflicts_with = "pubkey")]
    pubkey_file: Option<PathBuf>,
    /// 64 bytes or, for ECDSA, DER without a sighash byte
    #[arg(long, value_name = "HEX", value_parser = hex::bytes)]
    signature: Box<[u8]>,
    /// ECDSA only: apply Bitcoin's consensus rule, which takes lax DER and a high s
    #[arg(long)]
    lax: bool,
}

pub fn run(options: &Options) -> Result<String, Failure> {
    options.scheme.check_ecdsa_only("--lax", options.lax)?;
    let pubkey = match &options.pubkey_file {
        Some(path) => public_key::read(path)?,
        None => options.pubkey.clone().unwrap_or_default(),
    };
    match options.scheme {
        Scheme::Ecdsa => verify_ecdsa(&pubkey, options)?,
        Scheme::Schnorr => verify_schnorr(&pubkey, options)?,
    }
    Ok("valid".into())
}

fn verify_ecdsa(pubkey: &[u8], Options { digest, signature, lax, .. }: &Options) -> Result<(), Failure> {
    let key = ecdsa::VerifyingKey::from(public_key::full(pubkey)?);
    let check = |signature: ecdsa::Signature| {
        key.verify(digest, &if *lax { signature.normalize_s() } else { signature })
    };
    let from_der = if *lax { ecdsa::Signature::from_der_lax } else { ecdsa::Signature::from_der };
    let der = from_der(signature).and_then(check);
    let verdict = match (signature[..].try_into(), der) {
        (Ok(compact), Err(ecdsa::Error::MalformedDer)) => {
            ecdsa::Signature::from_bytes(compact).and_then(check)
        }
        // 64 bytes can be DER as well. That is hardly chance, so a failure is explained as DER's.
        (Ok(compact), _) => ecdsa::Signature::from_bytes(compact).and_then(check).or(der),
        _ if signature.starts_with(&[DER_SEQUENCE]) => der,
        _ => return Err(wrong_length("be DER or have 64 bytes", signature)),
    };
    verdict.map_err(|error| {
        if !lax && ecdsa::Signature::from_der_lax(signature).is_ok() && error == ecdsa::Error::MalformedDer {
            Failure::invalid_signature("the signature is lax DER, which only --lax allows")
        } else if error == ecdsa::Error::HighS {
            Failure::invalid_signature(format!("{error}, which only --lax allows"))
        } else {
            Failure::invalid_signature(error)
        }
    })
}

fn verify_schnorr(pubkey: &[u8], Options { digest, signature, .. }: &Options) -> Result<(), Failure> {
    let key = schnorr::VerifyingKey::from(public_key::x_only(pubkey)?);
    let bytes = signature[..].try_into().map_err(|_| wrong_length("have 64 bytes", signature))?;
    schnorr::Signature::from_bytes(bytes)
        .and_then(|signature| key.verify(digest, &signature))
        .map_err(Failure::invalid_signature)
}

fn wrong_length(rule: &str, signature: &[u8]) -> Failure {
    Failure::error(format!("bad --signature <HEX>: it must {rule}, not {}", signature.len()))
}
