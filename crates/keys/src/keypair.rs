//! A secret key with its public key.

use crate::{Blinding, KeyError, Parity, PublicKey, SecretKey};
use fastk1_ct::backend::{Depth, guard};
use zeroize::ZeroizeOnDrop;

/// A secret key and its public key. The public key is always computed here, so the two cannot disagree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keypair {
    pub(crate) secret: SecretKey,
    pub(crate) public: PublicKey,
}

impl Keypair {
    /// Computes the public key.
    pub fn new(secret: SecretKey) -> Self {
        // A move would leave the argument behind. This way it is dropped, and so wiped, where the caller put it.
        Self::from(&secret)
    }

    /// Computes the public key by a blinded multiplication.
    pub fn new_blinded(secret: SecretKey, blinding: &Blinding) -> Self {
        guard(Depth::Light, || Keypair {
            public: secret.public_key_blinded(blinding),
            secret: secret.clone(),
        })
    }

    /// The secret key.
    pub fn secret_key(&self) -> &SecretKey {
        &self.secret
    }

    /// The public key.
    pub fn public_key(&self) -> PublicKey {
        self.public
    }

    /// This pair or its negation, whichever has an even y.
    #[must_use]
    pub fn with_even_y(&self) -> Self {
        guard(Depth::Light, || match self.public.x_only().1 {
            Parity::Even => self.clone(),
            Parity::Odd => Keypair { secret: self.secret.negate(), public: self.public.negate() },
        })
    }

    /// The pair that signs for [`XOnlyPublicKey::add_tweak`](crate::XOnlyPublicKey::add_tweak), as in a Taproot
    /// key-path spend. The tweak is not hashed here either.
    pub fn add_x_only_tweak(&self, tweak: &[u8; 32]) -> Result<Self, KeyError> {
        guard(Depth::Light, || {
            let even = self.with_even_y();
            Ok(Keypair { secret: even.secret.add_tweak(tweak)?, public: even.public.add_tweak(tweak)? })
        })
    }
}

impl From<&SecretKey> for Keypair {
    fn from(secret: &SecretKey) -> Self {
        guard(Depth::Light, || Keypair { public: secret.public_key(), secret: secret.clone() })
    }
}

impl ZeroizeOnDrop for Keypair {}
