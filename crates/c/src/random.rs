//! Random bytes, from the operating system at each call, so a forked process never repeats its parent's.

use crate::boundary::{Failure, Result, status::FASTK1_ERROR_SYSTEM};
use zeroize::Zeroizing;

pub fn fresh() -> Result<Zeroizing<[u8; 32]>> {
    let mut bytes = Zeroizing::new([0; 32]);
    let failure = |error| Failure::new(FASTK1_ERROR_SYSTEM, format!("no random bytes: {error}"));
    getrandom::fill(&mut *bytes).map_err(failure)?;
    Ok(bytes)
}

/// The caller's entropy, or else fresh bytes.
pub fn given_or_fresh(entropy: Option<&[u8; 32]>) -> Result<Zeroizing<[u8; 32]>> {
    entropy.map_or_else(fresh, |&bytes| Ok(Zeroizing::new(bytes)))
}
