//! Batches, which run one item in each vector lane. A verdict is one byte for each item: 1 if it is valid, and 0 if
//! it is not or is malformed. An invalid item does not fail the call.

use crate::boundary::input::{each, same_count};
use crate::boundary::{Result, lock};
use fastk1_ecdsa::{self as ecdsa, RecoveryId, SignOptions};
use fastk1_group::backend::where_parsed;
use fastk1_keys::{PublicKey, SecretKey, XOnlyPublicKey};
use fastk1_schnorr as schnorr;
use std::sync::Mutex;

type Queue = Mutex<fastk1_queue::Queue>;

pub fn verdicts<R>(results: &[Option<R>]) -> Vec<u8> {
    results.iter().map(|result| result.is_some().into()).collect()
}

/// Adds an item to a queue, and gives its place.
fn push(queue: &Queue, item: impl FnOnce(&mut fastk1_queue::Queue) -> usize) -> Result<u64> {
    Ok(item(&mut *lock(queue)?) as u64)
}

handle!(
    /// Signatures of mixed kinds and lengths, as in a block, that wait to be verified together.
    Queue,
    fastk1_queue_free
);

export!(
    /// Computes the public key of each secret key.
    #[outputs(public_keys)]
    fn fastk1_public_key_create_batch(secret_keys: &[[u8; 32]]) -> Result<Vec<u8>> {
        let keys = each("secret_keys", secret_keys, SecretKey::from_bytes)?;
        Ok(SecretKey::public_key_batch(&keys).iter().flat_map(PublicKey::to_bytes).collect())
    }

    /// Signs each digest with its key, by RFC 6979.
    #[outputs(signatures)]
    fn fastk1_ecdsa_sign_batch(secret_keys: &[[u8; 32]], digests: &[[u8; 32]]) -> Result<Vec<u8>> {
        same_count(&[("secret_keys", secret_keys.len()), ("digests", digests.len())])?;
        let keys = each("secret_keys", secret_keys, ecdsa::SigningKey::from_bytes)?;
        let items = Vec::from_iter(keys.iter().zip(digests.iter().copied()));
        Ok(ecdsa::sign_batch(&items, &SignOptions::new())
            .iter()
            .flat_map(|signed| signed.0.to_bytes())
            .collect())
    }

    /// Gives each signature's verdict: 1 if it is valid and has a low s, or else 0.
    #[outputs(verdicts)]
    fn fastk1_ecdsa_verify_batch(
        public_keys: &[[u8; 33]],
        digests: &[[u8; 32]],
        signatures: &[[u8; 64]],
    ) -> Result<Vec<u8>> {
        let counts = [public_keys.len(), digests.len(), signatures.len()];
        same_count(&[("public_keys", counts[0]), ("digests", counts[1]), ("signatures", counts[2])])?;
        let items = PublicKey::from_bytes_batch(public_keys).into_iter().zip(digests).zip(signatures);
        let items = items.map(|((key, digest), signature)| {
            Some((key.ok()?.into(), *digest, ecdsa::Signature::from_bytes(signature).ok()?))
        });
        Ok(self::verdicts(&where_parsed(items, ecdsa::verify_batch)))
    }

    /// Recovers each signer's key, even from a high s. An id is one byte. Where there is no key, the verdict is 0
    /// and the key is 33 zeros.
    #[outputs(public_keys, verdicts)]
    fn fastk1_ecdsa_recover_batch(
        digests: &[[u8; 32]],
        signatures: &[[u8; 64]],
        recovery_ids: &[u8],
    ) -> Result<(Vec<u8>, Vec<u8>)> {
        let counts = [digests.len(), signatures.len(), recovery_ids.len()];
        same_count(&[("digests", counts[0]), ("signatures", counts[1]), ("recovery_ids", counts[2])])?;
        let items = digests.iter().zip(signatures).zip(recovery_ids).map(|((digest, signature), &id)| {
            Some((*digest, ecdsa::Signature::from_bytes(signature).ok()?, RecoveryId::new(id).ok()?))
        });
        let keys = where_parsed(items, ecdsa::recover_batch);
        let bytes = keys.iter().flat_map(|key| key.map_or([0; 33], |key| key.to_bytes()));
        Ok((bytes.collect(), self::verdicts(&keys)))
    }

    /// Gives each signature's verdict: 1 if it is valid, or else 0. Each message has 32 bytes; a queue takes any.
    #[outputs(verdicts)]
    fn fastk1_schnorr_verify_batch(
        x_only_keys: &[[u8; 32]],
        messages: &[[u8; 32]],
        signatures: &[[u8; 64]],
    ) -> Result<Vec<u8>> {
        let counts = [x_only_keys.len(), messages.len(), signatures.len()];
        same_count(&[("x_only_keys", counts[0]), ("messages", counts[1]), ("signatures", counts[2])])?;
        let items = XOnlyPublicKey::from_bytes_batch(x_only_keys).into_iter().zip(messages).zip(signatures);
        let items = items.map(|((key, message), signature)| {
            Some((key.ok()?.into(), message, schnorr::Signature::from_bytes(signature).ok()?))
        });
        Ok(self::verdicts(&where_parsed(items, schnorr::verify_batch)))
    }

    /// Makes an empty queue.
    #[outputs(queue)]
    fn fastk1_queue_new() -> Result<Box<Queue>> {
        Ok(Box::default())
    }

    /// Adds an ECDSA signature, which must be in strict DER with a low s, and gives its place among the verdicts.
    #[outputs(index)]
    fn fastk1_queue_push_ecdsa(
        queue: &Queue,
        public_key: &[u8],
        digest: &[u8; 32],
        der: &[u8],
    ) -> Result<u64> {
        push(queue, |queue| queue.push_ecdsa(public_key, digest, der))
    }

    /// Adds an ECDSA signature under Bitcoin's consensus rule, which takes lax DER and a high s. Leave out the
    /// sighash byte.
    #[outputs(index)]
    fn fastk1_queue_push_ecdsa_consensus(
        queue: &Queue,
        public_key: &[u8],
        digest: &[u8; 32],
        der: &[u8],
    ) -> Result<u64> {
        push(queue, |queue| queue.push_ecdsa_consensus(public_key, digest, der))
    }

    /// Adds a BIP-340 signature.
    #[outputs(index)]
    fn fastk1_queue_push_schnorr(
        queue: &Queue,
        x_only_key: &[u8; 32],
        message: &[u8],
        signature: &[u8; 64],
    ) -> Result<u64> {
        push(queue, |queue| queue.push_schnorr(x_only_key, message, signature))
    }

    /// Adds the check that a Taproot output's key commits to a script by a control block.
    #[outputs(index)]
    fn fastk1_queue_push_commitment(
        queue: &Queue,
        output_key: &[u8; 32],
        script: &[u8],
        control_block: &[u8],
    ) -> Result<u64> {
        push(queue, |queue| queue.push_commitment(output_key, script, control_block))
    }

    /// Gives each waiting item's verdict, 1 or 0, and empties the queue.
    #[outputs(verdicts)]
    fn fastk1_queue_run(queue: &Queue) -> Result<Vec<u8>> {
        Ok(lock(queue)?.run().iter().map(|verdict| verdict.is_ok().into()).collect())
    }
);
