//! ElligatorSwift: public keys that look like 64 random bytes. Every result equals libsecp256k1's.

mod jacobi;
mod map;

use crate::Role;
use core::fmt;
use fastk1_base::backend::{declassify, limbs};
use fastk1_ct::backend::{Depth, guard, x_only};
use fastk1_field::FieldElement;
use fastk1_group::AffinePoint;
use fastk1_hash::Sha256;
use fastk1_keys::{PublicKey, SecretBytes, SecretKey};

/// A public key in the ElligatorSwift encoding. Any 64 bytes encode a key, and a key has about 2^256 encodings, so
/// equal keys need not compare equal in this form.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct EllSwift([u8; 64]);

impl EllSwift {
    /// The tag of BIP-324's shared secret.
    pub const SHARED_SECRET_TAG: &[u8] = b"bip324_ellswift_xonly_ecdh";

    /// Takes any 64 bytes.
    pub fn from_bytes(bytes: &[u8; 64]) -> Self {
        EllSwift(*bytes)
    }

    /// The encoding.
    pub fn to_bytes(&self) -> [u8; 64] {
        self.0
    }

    /// Computes and encodes a secret key's public key. The encoding looks random even if `entropy` is not.
    ///
    /// The multiplication is constant-time. The search for an encoding is **not**: it takes four tries on average, and
    /// its time depends on the public key and on hashes of the secret key, like the one that the encoding shows.
    pub fn from_secret_key(key: &SecretKey, entropy: &[u8; 32]) -> Self {
        guard(Depth::Light, || Self::from_both_keys(key, &key.public_key(), entropy))
    }

    /// [`from_secret_key`](Self::from_secret_key) with the public key at hand, and 32 bytes of entropy or none.
    ///
    /// **Outside the compatibility promise.**
    pub fn from_both_keys(key: &SecretKey, public: &PublicKey, entropy: &[u8]) -> Self {
        guard(Depth::Single, || {
            let seed = Sha256::tagged(b"secp256k1_ellswift_create").chain(key.to_bytes().as_bytes());
            Self::search(public, &seed.chain(&[0; 32]).chain(entropy))
        })
    }

    /// Encodes a public key, in a time that depends on both arguments. The encoding looks random only to those who
    /// cannot guess `entropy`.
    pub fn from_public_key(key: &PublicKey, entropy: &[u8; 32]) -> Self {
        let seed = Sha256::tagged(b"secp256k1_ellswift_encode").chain(&key.to_bytes());
        Self::search(key, &seed.chain(&[0; 31]).chain(entropy))
    }

    /// The key that the bytes encode. Its y has the parity of their second half.
    pub fn public_key(&self) -> PublicKey {
        let (x, odd_y) = (self.x(), self.half(1).is_odd().into());
        AffinePoint::from_x_fraction(x.n, x.d, odd_y).expect("the map ends on the curve").into()
    }

    /// The x of this key times a secret key, in constant time. It is not uniform: hash it before using it as a key.
    pub fn ecdh_x(&self, key: &SecretKey) -> SecretBytes<32> {
        let map::Fraction { n, d } = self.x();
        guard(Depth::Single, || SecretBytes::from(x_only(key.as_scalar(), &n, &d).to_bytes()))
    }

    /// BIP-324's shared secret: the hash of both encodings and of [`ecdh_x`](Self::ecdh_x). `ours` encodes the public
    /// key of `key`.
    pub fn shared_secret(role: Role, key: &SecretKey, ours: &Self, theirs: &Self) -> SecretBytes<32> {
        guard(Depth::Single, || {
            let [initiator, responder] = role.order(ours, theirs);
            let hash = Sha256::tagged(Self::SHARED_SECRET_TAG).chain(&initiator.0).chain(&responder.0);
            SecretBytes::from(hash.chain(theirs.ecdh_x(key).as_bytes()).finalize())
        })
    }

    fn half(&self, i: usize) -> FieldElement {
        FieldElement::from_bytes_reduced(&self.0.as_chunks().0[i])
    }

    fn x(&self) -> map::Fraction {
        map::forward_vartime(self.half(0), self.half(1))
    }

    /// Draws u and a case until they give a t. One hash holds the cases of 64 tries, last half-byte first.
    fn search(key: &PublicKey, seed: &Sha256) -> Self {
        let (point, mut counter) = (key.as_point(), 0u32);
        let mut draw = || {
            let hash = seed.clone().chain(&counter.to_le_bytes()).finalize();
            counter = counter.wrapping_add(1);
            declassify(hash)
        };
        loop {
            for case in draw().into_iter().rev().flat_map(|byte| [byte >> 4 & 7, byte & 7]) {
                let u = draw();
                if let Some(t) = map::inverse_vartime(point.x(), FieldElement::from_bytes_reduced(&u), case) {
                    let t = if bool::from(t.is_odd() ^ point.y().is_odd()) { -t } else { t };
                    let halves = [u, t.to_bytes()];
                    return EllSwift(core::array::from_fn(|i| halves.as_flattened()[i]));
                }
            }
        }
    }
}

impl fmt::Debug for EllSwift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        limbs::debug_hex(f, "EllSwift", &self.0)
    }
}
