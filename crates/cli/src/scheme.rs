//! The choice of signature scheme.

use crate::failure::Failure;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Scheme {
    /// ECDSA, with RFC 6979 nonces and a low s
    Ecdsa,
    /// BIP-340
    Schnorr,
}

impl Scheme {
    /// Refuses an option that was given, unless the scheme is ECDSA.
    pub fn check_ecdsa_only(self, option: &str, given: bool) -> Result<(), Failure> {
        if given && self != Self::Ecdsa {
            return Err(Failure::error(format!("{option} applies only to --scheme ecdsa")));
        }
        Ok(())
    }
}
