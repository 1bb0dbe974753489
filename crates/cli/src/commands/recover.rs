//! `fastk1 recover`.

use crate::{failure::Failure, hex};
use fastk1::ecdsa::{RecoveryId, Signature, VerifyingKey};

#[derive(clap::Args)]
pub struct Options {
    /// The message's 32-byte hash, which is not hashed again
    #[arg(long, value_name = "HEX", value_parser = hex::array::<32>)]
    digest: [u8; 32],
    /// 64 bytes: r, then s, which may be high
    #[arg(long, value_name = "HEX", value_parser = hex::array::<64>)]
    signature: [u8; 64],
    /// 0 to 3, as `sign --with-recovery-id` prints it
    #[arg(long, value_name = "N", value_parser = recovery_id, allow_negative_numbers = true)]
    recovery_id: RecoveryId,
}

pub fn run(options: &Options) -> Result<String, Failure> {
    let key = Signature::from_bytes(&options.signature)
        .and_then(|signature| VerifyingKey::recover(&options.digest, &signature, options.recovery_id))
        .map_err(Failure::invalid_signature)?;
    Ok(hex::encode(&key.to_bytes()))
}

fn recovery_id(text: &str) -> Result<RecoveryId, &'static str> {
    text.trim().parse().ok().and_then(|id| RecoveryId::new(id).ok()).ok_or("it must be 0, 1, 2 or 3")
}
