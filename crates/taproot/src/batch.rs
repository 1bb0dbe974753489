//! Many output keys at once, one in each vector lane.
//!
//! The tweaks are public, but their multiples of G come from `fastk1-ct` all the same: its tables need no doubling,
//! so they take under half the multiplications of the ladder for a·G + b·P.

use crate::{ControlBlock, Error, tweak_hash};
use alloc::vec::Vec;
use fastk1_ct::{Point, Scalar, mul_generator_batch};
use fastk1_group::backend::where_ok;
use fastk1_keys::{KeyError, Parity, PublicKey, XOnlyPublicKey};

/// Items in memory at once.
const CHUNK: usize = 1024;

type OutputKey = Result<(XOnlyPublicKey, Parity), Error>;

/// [`output_key`](crate::output_key) for each (internal key, Merkle root), several times faster.
#[must_use]
pub fn output_key_batch(
    items: &[(XOnlyPublicKey, Option<[u8; 32]>)],
) -> Vec<Result<(XOnlyPublicKey, Parity), Error>> {
    let mut keys = Vec::with_capacity(items.len());
    for items in items.chunks(CHUNK) {
        let tweaked =
            items.iter().map(|(internal, root)| Ok((*internal, tweak_hash(internal, root.as_ref()))));
        keys.extend(add_tweaks(tweaked));
    }
    keys
}

/// [`ControlBlock::from_bytes`] and then [`verify`](ControlBlock::verify) for each (output key, script, control
/// block), several times faster.
#[must_use = "each verdict must be checked"]
pub fn verify_batch<B: AsRef<[u8]>>(items: &[([u8; 32], B, B)]) -> Vec<Result<(), Error>> {
    let mut verdicts = Vec::with_capacity(items.len());
    for items in items.chunks(CHUNK) {
        let controls: Vec<_> = items.iter().map(|item| ControlBlock::from_bytes(item.2.as_ref())).collect();
        let xs = controls.iter().map(|control| control.map(|control| *control.internal_key()));
        let internals = where_ok(xs, XOnlyPublicKey::from_bytes_batch);
        let keys =
            add_tweaks(items.iter().zip(&controls).zip(internals).map(|((item, control), internal)| {
                let (root, internal) = ((*control)?.merkle_root(item.1.as_ref()), internal??);
                Ok((internal, tweak_hash(&internal, Some(&root))))
            }));
        let judged = items.iter().zip(controls).zip(keys);
        verdicts.extend(judged.map(|((item, control), key)| control?.verdict(&item.0, key?)));
    }
    verdicts
}

/// [`XOnlyPublicKey::add_tweak`] for each (key, tweak). An error keeps its place.
fn add_tweaks(items: impl Iterator<Item = Result<(XOnlyPublicKey, [u8; 32]), Error>>) -> Vec<OutputKey> {
    let parse = |(key, tweak)| Ok((key, Scalar::from_bytes(&tweak).ok_or(KeyError::TweakOutOfRange)?));
    let points = where_ok(items.map(|item| item.and_then(parse)), |items: &[(XOnlyPublicKey, Scalar)]| {
        let mut sums = mul_generator_batch(&Vec::from_iter(items.iter().map(|item| item.1)));
        sums.iter_mut().zip(items).for_each(|(sum, item)| *sum += *item.0.as_point());
        Point::to_affine_batch(&sums)
    });
    points.into_iter().map(|point| Ok(PublicKey::from(point?.ok_or(KeyError::Cancelled)?).x_only())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastk1_keys::{Keypair, SecretKey};

    /// No hash is known that is any of these tweaks.
    #[test]
    fn exceptional_tweaks_give_what_the_single_call_gives() {
        let pair = Keypair::new(SecretKey::from_bytes(&[7; 32]).unwrap()).with_even_y();
        let (key, secret) = (pair.public_key().x_only().0, *pair.secret_key().as_scalar());
        let tweaks = [[0; 32], [0xff; 32], (-secret).to_bytes(), secret.to_bytes(), [1; 32]];
        let expected = tweaks.map(|tweak| key.add_tweak(&tweak).map_err(Error::Key));
        assert_eq!(expected[1..3], [KeyError::TweakOutOfRange, KeyError::Cancelled].map(|e| Err(e.into())));
        assert_eq!(add_tweaks(tweaks.into_iter().map(|tweak| Ok((key, tweak)))), expected);
    }
}
