//! The operations and values to watch, one file for each crate.

#[cfg(feature = "bip352")]
mod bip352;
#[cfg(feature = "ct")]
mod ct;
#[cfg(feature = "ecdsa")]
mod ecdsa;
#[cfg(feature = "hash")]
mod hash;
#[cfg(feature = "keys")]
mod keys;
#[cfg(feature = "schnorr")]
mod schnorr;

use crate::probe::Probe;

/// A name, and a function that declares its secrets and watches one operation or one value.
pub type Case = (&'static str, fn(&mut Probe));

/// Items in a batch: enough for affine additions in lockstep, and one over, which runs outside the lanes.
pub const BATCH: usize = 129;

/// The cases of the crates in this build.
pub const ALL: &[&[Case]] = &[
    #[cfg(feature = "hash")]
    hash::CASES,
    #[cfg(feature = "ct")]
    ct::CASES,
    #[cfg(feature = "keys")]
    keys::CASES,
    #[cfg(feature = "ecdsa")]
    ecdsa::CASES,
    #[cfg(feature = "schnorr")]
    schnorr::CASES,
    #[cfg(feature = "bip352")]
    bip352::CASES,
];

/// Entropy for a `Blinding`, with the values that it derives declared.
pub fn blinding_entropy(probe: &mut Probe) -> [u8; 32] {
    let entropy = probe.draw("entropy");
    for label in [0, 1] {
        let value = fastk1_hash::Sha256::tagged(b"fastk1/blinding").chain(&entropy).chain(&[label]);
        probe.secret("blinding", &value.finalize());
    }
    entropy
}
