//! BIP-340's default signing.

use crate::hashes::{NONCE, challenge, nonce_hash};
use crate::{Signature, VerifyingKey};
use fastk1_base::backend::declassify;
use fastk1_ct::backend::{Depth, guard, mul_generator_with, wipe_blinding};
use fastk1_group::{AffinePoint, Scalar};
use fastk1_keys::{Blinding, KeyError, Keypair, SecretKey};
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// A key pair for BIP-340.
#[derive(Clone, Debug)]
pub struct SigningKey {
    /// Its public key has an even y.
    keypair: Keypair,
    pub(crate) blinding: Option<Blinding>,
}

impl SigningKey {
    /// Reads a big-endian secret key, and computes its public key.
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, KeyError> {
        guard(Depth::Light, || SecretKey::from_bytes(bytes).map(Self::from))
    }

    /// Blinds every later multiplication. The signatures stay the same.
    ///
    /// The public key was computed before this call. To blind that too, start from [`Keypair::new_blinded`].
    #[must_use]
    pub fn with_blinding(mut self, blinding: Blinding) -> Self {
        self.blinding = Some(blinding);
        self
    }

    /// The key that verifies this one's signatures.
    pub fn verifying_key(&self) -> VerifyingKey {
        self.keypair.public_key().into()
    }

    /// The pair whose public key has an even y, for an adaptor signature or MuSig2. It carries no blinding.
    ///
    /// Give MuSig2's other signers this pair's `public_key()`: that of the secret key may be its negation.
    pub fn keypair(&self) -> &Keypair {
        &self.keypair
    }

    /// Signs a message. `entropy` should be 32 fresh random bytes, which guard against fault and side-channel
    /// attacks; fixed ones give a deterministic signature that is still secure.
    pub fn sign(&self, message: &[u8], entropy: &[u8; 32]) -> Signature {
        guard(Depth::Single, || self.default_signing(message, entropy))
    }

    fn default_signing(&self, message: &[u8], entropy: &[u8; 32]) -> Signature {
        let k = Zeroizing::new(self.nonce(message, entropy));
        // BIP-340 fails on a zero nonce. Any fixed substitute would give the key away.
        let point = mul_generator_with(&k, self.blinding.as_ref()).to_affine();
        self.equation(message, &k, &point.expect("a zero nonce takes a preimage of SHA-256"))
    }

    #[inline(always)]
    pub(crate) fn nonce(&self, message: &[u8], entropy: &[u8; 32]) -> Scalar {
        Scalar::from_bytes_reduced(&nonce_hash(&NONCE, self.secret().to_bytes(), &self.x(), message, entropy))
    }

    /// The signature, from the nonce and its point.
    #[inline(always)]
    pub(crate) fn equation(&self, message: &[u8], k: &Scalar, point: &AffinePoint) -> Signature {
        let r = declassify(point.x());
        let e = challenge(&r.to_bytes(), &self.x(), message);
        Signature { r, s: declassify(k.negate_if(point.y().is_odd().into()) + e * *self.secret()) }
    }

    fn secret(&self) -> &Scalar {
        self.keypair.secret_key().as_scalar()
    }

    fn x(&self) -> [u8; 32] {
        self.keypair.public_key().as_point().x().to_bytes()
    }

    /// [`sign`](Self::sign), with entropy from a generator.
    #[cfg(feature = "rand_core")]
    pub fn sign_with_rng<R: rand_core::CryptoRng + ?Sized>(&self, message: &[u8], rng: &mut R) -> Signature {
        guard(Depth::Single, || {
            let mut entropy = Zeroizing::new([0; 32]);
            rng.fill_bytes(&mut *entropy);
            self.sign(message, &entropy)
        })
    }
}

impl From<&Keypair> for SigningKey {
    fn from(keypair: &Keypair) -> Self {
        guard(Depth::Light, || SigningKey { keypair: keypair.with_even_y(), blinding: None })
    }
}

impl From<Keypair> for SigningKey {
    fn from(keypair: Keypair) -> Self {
        Self::from(&keypair)
    }
}

impl From<&SecretKey> for SigningKey {
    fn from(secret: &SecretKey) -> Self {
        guard(Depth::Light, || Keypair::from(secret).into())
    }
}

impl From<SecretKey> for SigningKey {
    fn from(secret: SecretKey) -> Self {
        Self::from(&secret)
    }
}

impl Drop for SigningKey {
    fn drop(&mut self) {
        wipe_blinding(&mut self.blinding);
    }
}

impl ZeroizeOnDrop for SigningKey {}
