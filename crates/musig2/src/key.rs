//! The signers' shared key, its tweaks and its children.

use crate::coefficients::Coefficients;
use crate::{ChildNumber, Error, PublicKey, VerifyingKey, Xpub};
use fastk1_hash::sha256;
use fastk1_multiparty::backend::TweakedKey;

/// Sorts keys as BIP-327's `KeySort` does, so that signers get one aggregate key without agreeing on an order.
pub fn sort_keys(keys: &mut [PublicKey]) {
    keys.sort_unstable();
}

/// BIP-328's extended key for an aggregate key without tweaks. It is all that a wallet needs to watch addresses.
pub fn synthetic_xpub(aggregate_key: PublicKey) -> Xpub {
    Xpub::from_parts(aggregate_key, &sha256(b"MuSig2MuSig2MuSig2"))
}

/// The signers' keys and their aggregate, with its tweaks. `K` is an array, a slice or a vector of [`PublicKey`].
///
/// Every signer must apply the same tweaks in the same order, and should compute them itself: BIP-327's security
/// argument does not cover tweaks that an adversary chooses.
#[derive(Clone, Debug)]
pub struct AggregateKey<K> {
    keys: K,
    pub(crate) coefficients: Coefficients,
    pub(crate) tweaked: TweakedKey,
    /// `None` after a tweak that is not a derivation.
    xpub: Option<Xpub>,
}

impl<K: AsRef<[PublicKey]>> AggregateKey<K> {
    /// Aggregates the keys. Their order matters (see [`sort_keys`]), and they may repeat.
    pub fn new(keys: K) -> Result<Self, Error> {
        let coefficients = Coefficients::new(keys.as_ref());
        // To make any other list sum to infinity takes a preimage of SHA-256.
        let sum = coefficients.sum_vartime(keys.as_ref().iter().copied());
        let key = sum.to_affine_vartime().ok_or(Error::NoKeys)?.into();
        Ok(AggregateKey {
            keys,
            coefficients,
            tweaked: TweakedKey::new(key),
            xpub: Some(synthetic_xpub(key)),
        })
    }

    /// The key at a path of normal steps below this one, as BIP-328 derives it. Other tweaks must come later.
    pub fn derive(mut self, path: &[ChildNumber]) -> Result<Self, Error> {
        let (mut xpub, mut tweak);
        xpub = self.xpub.ok_or(Error::DerivationAfterTweak)?;
        for &number in path {
            (xpub, tweak) = xpub.child_and_tweak(number).map_err(Error::Derivation)?;
            self = self.add_plain_tweak(&tweak)?;
        }
        Ok(AggregateKey { xpub: Some(xpub), ..self })
    }

    /// The key plus tweak·G.
    pub fn add_plain_tweak(self, tweak: &[u8; 32]) -> Result<Self, Error> {
        Ok(AggregateKey { tweaked: self.tweaked.add(tweak).map_err(Error::Tweak)?, xpub: None, ..self })
    }

    /// The key with an even y, plus tweak·G. The tweak is not hashed.
    pub fn add_x_only_tweak(self, tweak: &[u8; 32]) -> Result<Self, Error> {
        AggregateKey { tweaked: self.tweaked.with_even_y(), ..self }.add_plain_tweak(tweak)
    }

    /// The Taproot output key that has this internal key and, if there is one, this script tree.
    pub fn add_taproot_tweak(self, merkle_root: Option<&[u8; 32]>) -> Result<Self, Error> {
        let tweaked = self.tweaked.add_taproot(merkle_root).map_err(Error::Tweak)?;
        Ok(AggregateKey { tweaked, xpub: None, ..self })
    }

    /// The signers' keys.
    pub fn keys(&self) -> &[PublicKey] {
        self.keys.as_ref()
    }

    /// The aggregate key with its tweaks, and the parity that a control block needs.
    pub fn public_key(&self) -> PublicKey {
        self.tweaked.key()
    }

    /// The key that verifies the signers' signatures.
    pub fn verifying_key(&self) -> VerifyingKey {
        self.public_key().into()
    }
}
