//! Many signatures, with their nonce points in lanes and two inversions for them all.

use crate::sign::next_nonce;
use crate::{RecoveryId, Signature, SigningKey};
use alloc::vec::Vec;
use fastk1_ct::internal::{public_multiples, with_wiped_stack};
use fastk1_group::internal::map_chunks;
use fastk1_hash::HmacDrbg;
use fastk1_scalar::Scalar;
use zeroize::Zeroizing;

/// [`SigningKey::sign_recoverable`] for each (key, digest), about twice as fast. It is as constant-time, and gives
/// the same signatures. A blinded key signs by itself, at the single call's speed.
#[must_use]
pub fn sign_batch(items: &[(&SigningKey, [u8; 32])]) -> Vec<(Signature, RecoveryId)> {
    map_chunks(items, 1024, |items| with_wiped_stack(|| sign_chunk(items)))
}

fn sign_chunk(items: &[(&SigningKey, [u8; 32])]) -> Vec<(Signature, RecoveryId)> {
    let mut nonces = Zeroizing::new(items.iter().map(first_nonce).collect::<Vec<_>>());
    let points = public_multiples(&nonces);
    Scalar::invert_batch(&mut nonces);
    let sign = |(((key, digest), inverse), point): ((&(&SigningKey, _), _), Option<_>)| {
        let signed =
            point.and_then(|point| key.equation(&Scalar::from_bytes_reduced(digest), inverse, &point));
        signed.unwrap_or_else(|| key.sign_recoverable(digest))
    };
    items.iter().zip(&*nonces).zip(points).map(sign).collect()
}

/// RFC 6979's first candidate, or zero to leave the item to the single call.
fn first_nonce((key, digest): &(&SigningKey, [u8; 32])) -> Scalar {
    if key.blinding.is_some() {
        return Scalar::ZERO;
    }
    let z = Scalar::from_bytes_reduced(digest);
    let seed = Zeroizing::new([key.secret_key().as_scalar().to_bytes(), z.to_bytes()]);
    next_nonce(&mut HmacDrbg::new(seed.as_flattened())).map_or(Scalar::ZERO, |k| *k)
}
