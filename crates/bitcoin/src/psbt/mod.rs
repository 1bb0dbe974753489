//! The Signer of BIP-174 and BIP-371. It checks every input, then asks for the signatures, and only then writes.

pub(crate) mod coin;
mod options;
mod policy;
pub(crate) mod slots;

pub use options::SignOptions;

use crate::{Error, Request, SignError, Signer, ToBitcoin};
use alloc::vec::Vec;
use bitcoin::{EcdsaSighashType, Psbt, TapLeafHash, TapSighashType, hashes::Hash, psbt};
use coin::Coin;
use fastk1_ct::internal::{Depth, guard};
use fastk1_tx::SighashType;
use policy::Policy;
use slots::Slot;

/// The type of `PSBT_OUT_SP_V0_INFO`, which marks a silent payment.
pub(crate) const OUT_SP_INFO: u8 = 0x09;

/// Adds every signature that the signer can give, and returns the indices of the inputs that got one. Inputs that
/// are final, or are not the signer's, are passed over. On an error the PSBT is unchanged.
///
/// It signs legacy, nested and native SegWit scripts that push the key or its hash, and Taproot's key path and
/// each such tapscript. It checks each previous transaction against its txid, and each script against the output
/// that commits to it. **It does not judge the payment**: show the user the outputs and the fee first.
pub fn sign_psbt<S: Signer + ?Sized>(
    psbt: &mut Psbt,
    signer: &S,
    options: &SignOptions,
) -> Result<Vec<usize>, SignError<S::Error>> {
    guard(Depth::Ladder, || {
        let coins = coin::all(psbt)?;
        let raw = bitcoin::consensus::serialize(&psbt.unsigned_tx);
        let spent: Vec<_> = coins.iter().flatten().map(Coin::output).collect();
        let mut policy = Policy::new(psbt, &coins, &raw, &spent, options)?;

        let mut places = Vec::new();
        for (index, (input, coin)) in psbt.inputs.iter().zip(&coins).enumerate() {
            if input.final_script_sig.is_some() || input.final_script_witness.is_some() {
                continue;
            }
            let held = slots::held_keys(input, |origin| signer.key_at(origin));
            for (key, origin) in held.map_err(|error| SignError::Signer { input: index, error })? {
                let slots = slots::of_key(index, input, coin.as_ref(), &key, origin.is_some())?;
                places.extend(slots.into_iter().map(|slot| (index, key, origin, slot)));
            }
        }
        let digests = places.iter().map(|(index, .., slot)| policy.digest(*index, slot));
        let digests = digests.collect::<Result<Vec<_>, _>>()?;

        let signed = places.iter().zip(digests).map(|(&(input, key, origin, ref slot), (digest, kind))| {
            let tweak = if let Slot::KeyPath { tweak, .. } = *slot { tweak } else { None };
            let request = Request { input, key, origin, tweak, digest, entropy: &options.entropy };
            Ok((input, obtain(signer, &request, slot, kind)?))
        });
        let signed = signed.collect::<Result<Vec<_>, SignError<S::Error>>>()?;
        let mut indices: Vec<_> = signed.iter().map(|(index, _)| *index).collect();
        signed.into_iter().for_each(|(index, signature)| signature.store(&mut psbt.inputs[index]));
        indices.dedup();
        Ok(indices)
    })
}

/// A verified signature, and the key of its field.
enum Verified {
    Ecdsa(bitcoin::PublicKey, bitcoin::ecdsa::Signature),
    Taproot(Option<(bitcoin::XOnlyPublicKey, TapLeafHash)>, bitcoin::taproot::Signature),
}

/// Asks for one signature, and verifies it. That also keeps a local signer's computing fault from getting out.
fn obtain<S: Signer + ?Sized>(
    signer: &S,
    request: &Request<'_>,
    slot: &Slot<'_>,
    kind: SighashType,
) -> Result<Verified, SignError<S::Error>> {
    let (failed, invalid) =
        (|error| SignError::Signer { input: request.input, error }, Error::InvalidSignature(request.input));
    let (key, leaf) = match *slot {
        Slot::Ecdsa { compressed, .. } => {
            let signature = signer.sign_ecdsa(request).map_err(failed)?.normalize_s();
            fastk1_ecdsa::VerifyingKey::from(request.key)
                .verify(&request.digest, &signature)
                .or(Err(invalid))?;
            let (signature, sighash_type) =
                (signature.to_bitcoin(), EcdsaSighashType::from_consensus(kind.to_u32()));
            let key = bitcoin::PublicKey { compressed, inner: request.key.to_bitcoin() };
            return Ok(Verified::Ecdsa(key, bitcoin::ecdsa::Signature { signature, sighash_type }));
        }
        Slot::KeyPath { output_key, .. } => (output_key, None),
        Slot::Leaf(hash) => (request.key.x_only().0, Some(TapLeafHash::from_byte_array(hash))),
    };
    let signature = signer.sign_schnorr(request).map_err(failed)?;
    fastk1_schnorr::VerifyingKey::from(key).verify(&request.digest, &signature).or(Err(invalid))?;
    let sighash_type =
        TapSighashType::from_consensus_u8(kind.to_u32() as u8).expect("the digest took this type");
    let signature = bitcoin::taproot::Signature { signature: signature.to_bitcoin(), sighash_type };
    Ok(Verified::Taproot(leaf.map(|leaf| (key.to_bitcoin(), leaf)), signature))
}

impl Verified {
    fn store(self, input: &mut psbt::Input) {
        match self {
            Self::Ecdsa(key, signature) => _ = input.partial_sigs.insert(key, signature),
            Self::Taproot(Some(key), signature) => _ = input.tap_script_sigs.insert(key, signature),
            Self::Taproot(None, signature) => input.tap_key_sig = Some(signature),
        }
    }
}
