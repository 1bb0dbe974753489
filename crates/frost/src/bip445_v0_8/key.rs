//! The key that a session signs for.

use super::VerifyingKey;
use crate::{Error, Group, PublicKey};
use fastk1_multiparty::backend::TweakedKey;

/// A group's key with its tweaks. Every signer must apply the same tweaks in the same order, and should compute
/// them itself: the draft's security argument does not cover tweaks that an adversary chooses.
#[derive(Clone, Copy, Debug)]
pub struct GroupKey<'a> {
    pub(super) group: &'a Group,
    pub(super) key: TweakedKey,
}

impl<'a> GroupKey<'a> {
    /// The key without a tweak. For a Taproot output, go on to [`add_taproot_tweak`](Self::add_taproot_tweak):
    /// whoever helped to make the key may have hidden a script in it, unless ChillDKG made it.
    pub fn new(group: &'a Group) -> Self {
        GroupKey { group, key: TweakedKey::new(group.key) }
    }

    /// The key plus tweak·G, as in BIP-32.
    pub fn add_plain_tweak(self, tweak: &[u8; 32]) -> Result<Self, Error> {
        Ok(GroupKey { key: self.key.add(tweak).map_err(Error::Tweak)?, ..self })
    }

    /// The key with an even y, plus tweak·G. The tweak is not hashed.
    pub fn add_x_only_tweak(self, tweak: &[u8; 32]) -> Result<Self, Error> {
        GroupKey { key: self.key.with_even_y(), ..self }.add_plain_tweak(tweak)
    }

    /// The Taproot output key that has this internal key and, if there is one, this script tree.
    pub fn add_taproot_tweak(self, merkle_root: Option<&[u8; 32]>) -> Result<Self, Error> {
        Ok(GroupKey { key: self.key.add_taproot(merkle_root).map_err(Error::Tweak)?, ..self })
    }

    /// The tweaked key, with the parity that a control block needs.
    pub fn public_key(&self) -> PublicKey {
        self.key.key()
    }

    /// The key that verifies the group's signatures.
    pub fn verifying_key(&self) -> VerifyingKey {
        self.public_key().into()
    }
}
