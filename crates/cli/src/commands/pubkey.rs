//! `fastk1 pubkey`.

use crate::{failure::Failure, hex, secret};

#[derive(clap::Args)]
pub struct Options {
    /// Print BIP-340's 32 bytes instead of the compressed 33
    #[arg(long)]
    x_only: bool,
    #[command(flatten)]
    secret: secret::Source,
}

pub fn run(options: &Options) -> Result<String, Failure> {
    let key = options.secret.read_key()?.public_key();
    Ok(if options.x_only { hex::encode(&key.x_only().0.to_bytes()) } else { hex::encode(&key.to_bytes()) })
}
