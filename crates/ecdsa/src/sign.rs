//! Signing, with nonces from RFC 6979.

use crate::{RecoveryId, Signature, VerifyingKey};
use core::fmt;
use fastk1_base::backend::{Mask, declassify, invert_both, limbs};
use fastk1_ct::backend::{Depth, guard, mul_generator_with, wipe_blinding};
use fastk1_group::backend::to_affine_unchecked;
use fastk1_group::{AffinePoint, FieldElement};
use fastk1_hash::HmacDrbg;
use fastk1_keys::{Blinding, KeyError, SecretKey};
use fastk1_scalar::Scalar;
use fastk1_scalar::backend::BITS;
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// A secret key for ECDSA. Its signatures always have a low s, and signing is constant-time.
#[derive(Clone, Debug)]
pub struct SigningKey {
    secret: SecretKey,
    pub(crate) blinding: Option<Blinding>,
}

/// Departures from plain RFC 6979, for [`SigningKey::sign_with`].
#[derive(Clone, Default)]
pub struct SignOptions {
    /// Zeros unless `has_entropy`. The unused bytes of a `None` could be secrets from the stack.
    entropy: Zeroizing<[u8; 32]>,
    has_entropy: bool,
    low_r: bool,
}

impl SignOptions {
    /// Plain RFC 6979.
    pub fn new() -> Self {
        Self::default()
    }

    /// Mixes 32 bytes into the nonce, as libsecp256k1 does (RFC 6979, section 3.6). Fresh random bytes guard
    /// against fault attacks; repeated, known or chosen ones do no harm.
    #[must_use]
    pub fn entropy(mut self, entropy: &[u8; 32]) -> Self {
        (*self.entropy, self.has_entropy) = (*entropy, true);
        self
    }

    /// Signs again until r is below 2^255, which saves a byte of DER and takes two tries on average. Without
    /// [`entropy`](Self::entropy) the result equals Bitcoin Core's.
    #[must_use]
    pub fn low_r(mut self) -> Self {
        self.low_r = true;
        self
    }

    #[inline]
    pub(crate) fn seed_parts(&self, tries: u32) -> usize {
        if self.has_entropy || tries > 0 { 3 } else { 2 }
    }

    #[inline]
    pub(crate) fn accepts(&self, signature: &Signature) -> bool {
        !self.low_r || signature.r.to_bytes()[0] < 0x80
    }
}

impl SigningKey {
    /// Reads a big-endian secret key.
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, KeyError> {
        guard(Depth::Light, || SecretKey::from_bytes(bytes).map(Self::from))
    }

    /// Blinds every later multiplication. The signatures stay the same.
    #[must_use]
    pub fn with_blinding(mut self, blinding: Blinding) -> Self {
        self.blinding = Some(blinding);
        self
    }

    /// The secret key.
    pub fn secret_key(&self) -> &SecretKey {
        &self.secret
    }

    /// Computes the key that verifies this one's signatures.
    pub fn verifying_key(&self) -> VerifyingKey {
        match &self.blinding {
            Some(blinding) => self.secret.public_key_blinded(blinding).into(),
            None => self.secret.public_key().into(),
        }
    }

    /// Signs a digest. The same key and digest always give the same signature.
    pub fn sign(&self, digest: &[u8; 32]) -> Signature {
        self.sign_recoverable(digest).0
    }

    /// [`sign`](Self::sign), with the id that recovers the key.
    pub fn sign_recoverable(&self, digest: &[u8; 32]) -> (Signature, RecoveryId) {
        self.sign_with(digest, &SignOptions::new())
    }

    /// [`sign_recoverable`](Self::sign_recoverable), with extra entropy or a low r.
    pub fn sign_with(&self, digest: &[u8; 32], options: &SignOptions) -> (Signature, RecoveryId) {
        guard(Depth::Single, || self.grind(digest, options))
    }

    /// Signs until r is as the options ask.
    fn grind(&self, digest: &[u8; 32], options: &SignOptions) -> (Signature, RecoveryId) {
        let (z, mut tries) = (Scalar::from_bytes_reduced(digest), 0u32);
        loop {
            let signed = self.sign_from(&z, self.nonces(&z, options, tries));
            if options.accepts(&signed.0) {
                return signed;
            }
            tries = tries.wrapping_add(1);
        }
    }

    /// The generator of nonces after so many tries.
    #[inline(always)]
    pub(crate) fn nonces(&self, z: &Scalar, options: &SignOptions, tries: u32) -> HmacDrbg {
        HmacDrbg::new(
            Zeroizing::new(self.seed(z, options, tries))[..options.seed_parts(tries)].as_flattened(),
        )
    }

    /// That generator's seed, of which [`SignOptions::seed_parts`] count.
    #[inline(always)]
    pub(crate) fn seed(&self, z: &Scalar, options: &SignOptions, tries: u32) -> [[u8; 32]; 3] {
        let mut seed = [self.secret.as_scalar().to_bytes(), z.to_bytes(), *options.entropy];
        seed[2].iter_mut().zip(tries.to_le_bytes()).for_each(|(byte, count)| *byte ^= count);
        seed
    }

    /// Signs with the generator's first usable nonce. One in 2^127 is not, and only that fact becomes public.
    fn sign_from(&self, z: &Scalar, mut nonces: HmacDrbg) -> (Signature, RecoveryId) {
        loop {
            if let Some(signed) = next_nonce(&mut nonces).and_then(|k| self.sign_with_nonce(z, &k)) {
                return signed;
            }
        }
    }

    /// The signature with the nonce k, unless k, r or s is zero.
    #[inline(always)]
    pub(crate) fn sign_with_nonce(&self, z: &Scalar, k: &Scalar) -> Option<(Signature, RecoveryId)> {
        let point = mul_generator_with(k, self.blinding.as_ref());
        let [z_inverse, k_inverse] =
            invert_both::<FieldElement, Scalar>(point.jacobian()[2].limbs(), k.limbs());
        let point = to_affine_unchecked(&point, &FieldElement::from_canonical_limbs(z_inverse))?;
        self.equation(z, &Zeroizing::new(Scalar::from_canonical_limbs(k_inverse)), &point)
    }

    /// The signature, from the nonce's inverse and point, unless r or s is zero.
    #[inline(always)]
    pub(crate) fn equation(
        &self,
        z: &Scalar,
        inverse: &Scalar,
        point: &AffinePoint,
    ) -> Option<(Signature, RecoveryId)> {
        // The signature gives R away, up to its sign.
        let x = declassify(point.x()).to_bytes();
        let r = Scalar::from_bytes_reduced(&x);
        let s = *inverse * (*z + r * *self.secret.as_scalar());
        let high = Mask::from(s.is_high());
        let odd_y = (Mask::from(point.y().is_odd()) ^ high).declassify();
        let s = declassify(s.negate_if(high));
        (r != Scalar::ZERO && s != Scalar::ZERO)
            .then(|| (Signature { r, s }, RecoveryId::from_parts(odd_y, r.to_bytes() != x)))
    }
}

/// The generator's next candidate, if it is below n.
#[inline(always)]
pub(crate) fn next_nonce(nonces: &mut HmacDrbg) -> Option<Zeroizing<Scalar>> {
    nonce(nonces.generate()).map(Zeroizing::new)
}

/// A candidate, if it is below n.
#[inline(always)]
pub(crate) fn nonce(candidate: [u8; 32]) -> Option<Scalar> {
    Scalar::from_bytes(&leading_bits(candidate))
}

/// RFC 6979's bits2int: as many leading bits as the order has. On secp256k1 that is all of them.
#[inline(always)]
fn leading_bits(candidate: [u8; 32]) -> [u8; 32] {
    limbs::to_bytes(&(BITS..256).fold(limbs::from_bytes(&candidate), |bits, _| limbs::halve(&bits)))
}

impl From<SecretKey> for SigningKey {
    fn from(secret: SecretKey) -> Self {
        SigningKey { secret, blinding: None }
    }
}

impl From<&SecretKey> for SigningKey {
    fn from(secret: &SecretKey) -> Self {
        guard(Depth::Light, || secret.clone().into())
    }
}

impl Drop for SigningKey {
    fn drop(&mut self) {
        wipe_blinding(&mut self.blinding);
    }
}

impl ZeroizeOnDrop for SigningKey {}

impl fmt::Debug for SignOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SignOptions").field("low_r", &self.low_r).finish_non_exhaustive()
    }
}
