//! MuSig2 in PSBTs (BIP-373), on Taproot's key path and in its leaves, with keys derived by BIP-328.
//!
//! 1. [`update_input`](crate::update_input) lists the participants of a descriptor, or [`add_input_participants`] does.
//! 2. Each signer calls [`add_nonces`], and keeps the [`SecretNonces`].
//! 3. With everyone's nonces in the PSBT, each calls [`sign`].
//! 4. Anyone calls [`aggregate`], and finalises as for any Taproot input. [`check`] says who is still awaited.
//!
//! The PSBT may go from hand to hand, or copies may be merged by `Psbt::combine`. Every step takes the
//! [`SignOptions`], for the sighash types and the Taproot paths. After an error the PSBT is unchanged.

mod error;
mod fields;
mod places;
mod rounds;

pub use error::{Field, MuSig2Error};
pub(crate) use fields::{IN_PARTIAL_SIGNATURE, check_fields, takes_part};
pub use fields::{add_input_participants, add_output_participants};
pub use rounds::{SecretNonces, add_nonces, sign};

use crate::psbt::Verified;
use crate::{Error, PublicKey, SecretKey, SignOptions};
use alloc::vec::Vec;
use bitcoin::{Psbt, TapLeafHash, hashes::Hash};

/// How far one signature has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The input's index.
    pub input: usize,
    /// The key that will verify it, with every tweak.
    pub key: PublicKey,
    /// The leaf, or `None` for the key path.
    pub leaf: Option<TapLeafHash>,
    /// The participants that have given no nonce.
    pub missing_nonces: Vec<PublicKey>,
    /// The participants that have given no partial signature.
    pub missing_signatures: Vec<PublicKey>,
}

/// Verifies every partial signature on the chosen paths, and says what each signature still needs.
pub fn check(psbt: &Psbt, options: &SignOptions) -> Result<Vec<Progress>, Error> {
    let progress = |place: places::Place| {
        place.verify(&place.partials)?;
        Ok(Progress {
            input: place.input,
            key: place.key.public_key(),
            leaf: place.leaf.map(TapLeafHash::from_byte_array),
            missing_nonces: place.lacking(&place.nonces),
            missing_signatures: place.lacking(&place.partials),
        })
    };
    places::all(psbt, None::<&SecretKey>, options)?.into_iter().map(progress).collect()
}

/// Verifies the partial signatures, and adds the BIP-340 signature wherever they are complete. Returns the indices of
/// those inputs; if all must wait, the error says for whom.
pub fn aggregate(psbt: &mut Psbt, options: &SignOptions) -> Result<Vec<usize>, Error> {
    let (mut signed, mut waiting) = (Vec::new(), None);
    for place in places::all(psbt, None::<&SecretKey>, options)? {
        place.verify(&place.partials)?;
        if let Some(key) = place.lacking(&place.partials).first() {
            waiting = waiting.or(Some(MuSig2Error::MissingPartialSignature(place.input, *key)));
            continue;
        }
        let partials = Vec::from_iter(place.partials.iter().flatten().copied());
        let (signature, key) = (place.session()?.0.aggregate(&partials, None)?, place.key.public_key());
        signed.push((place.input, Verified::taproot(key.x_only().0, place.leaf, &signature, place.kind)));
    }
    let indices = done_or(signed.iter().map(|(index, _)| *index), waiting)?;
    signed.into_iter().for_each(|(index, signature)| signature.store(&mut psbt.inputs[index]));
    Ok(indices)
}

/// Removes every nonce and partial signature, so that all the signers can begin again: after one has lost its secret
/// nonces, or the transaction has changed.
pub fn restart(psbt: &mut Psbt) {
    for input in &mut psbt.inputs {
        input.unknown.retain(|key, _| !matches!(key.type_value, fields::IN_NONCE | IN_PARTIAL_SIGNATURE));
    }
}

/// The inputs that came a step further, or else what the first is waiting for.
fn done_or(
    indices: impl Iterator<Item = usize>,
    waiting: Option<MuSig2Error>,
) -> Result<Vec<usize>, MuSig2Error> {
    let mut indices = Vec::from_iter(indices);
    indices.dedup();
    waiting.filter(|_| indices.is_empty()).map_or(Ok(indices), Err)
}
