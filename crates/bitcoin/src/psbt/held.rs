//! Which of an input's keys a signer holds.

use crate::{PublicKey, Signer};
use alloc::vec::Vec;
use bitcoin::bip32::{Fingerprint, KeySource};
use bitcoin::psbt::Input;

/// A key, and the origin at which the signer has it.
#[derive(Clone)]
pub struct Held {
    pub key: PublicKey,
    pub origin: Option<KeySource>,
}

/// The x coordinate and the origin of each key that an input has a derivation for.
pub fn claims(input: &Input) -> Vec<([u8; 32], KeySource)> {
    let full = input.bip32_derivation.iter().map(|(key, origin)| (key.x_only_public_key().0, origin));
    let x_only = input.tap_key_origins.iter().map(|(key, (_, origin))| (*key, origin));
    let claims = full.chain(x_only).map(|(key, origin)| (key.serialize(), origin.clone()));
    // `coin::all` has refused malformed fields.
    #[cfg(feature = "experimental")]
    let claims = claims.chain(
        (crate::bip376_v0::read(0, input).into_iter().flat_map(|fields| fields.spend_keys))
            .map(|(key, origin)| (key.x_only().0.to_bytes(), origin)),
    );
    claims.collect()
}

/// Whether an origin has the fingerprint of a wallet that does not know its master key's.
pub fn is_anonymous((fingerprint, _): &KeySource) -> bool {
    *fingerprint == Fingerprint::default()
}

/// The signer's keys for an input, once each.
pub fn keys<S: Signer + ?Sized>(input: &Input, signer: &S) -> Result<Vec<Held>, S::Error> {
    let mut claims = claims(input);
    let anonymous = Vec::from_iter(claims.iter().filter(|(_, origin)| is_anonymous(origin)).cloned());
    if !anonymous.is_empty() {
        for root in signer.roots() {
            claims.extend(anonymous.iter().map(|(x, (_, path))| (*x, (root.fingerprint, path.clone()))));
        }
    }
    let mut held: Vec<Held> = Vec::new();
    for claim in claims.into_iter().map(Some).chain([None]) {
        let (x, origin) = claim.unzip();
        // Fingerprints can collide, so an origin may be another wallet's after all.
        let is_claimed = |key: &PublicKey| x.is_none_or(|x| x == key.x_only().0.to_bytes());
        let is_new = |key: &PublicKey| held.iter().all(|other| other.key != *key);
        let key = signer.key_at(origin.as_ref())?.filter(|key| is_claimed(key) && is_new(key));
        held.extend(key.map(|key| Held { key, origin }));
    }
    Ok(held)
}
