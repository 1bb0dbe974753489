//! Each kind of item as it waits, and the batch call that judges it.

use crate::{Error, Verdict};
use alloc::vec::Vec;
use core::ops::Range;
use fastk1_ecdsa::{self as ecdsa, RecoveryId};
use fastk1_group::backend::{for_each_chunk, where_ok};
use fastk1_keys::{KeyError, PublicKey, XOnlyPublicKey};
use fastk1_schnorr as schnorr;

/// Where an item's variable-length part stands in the queue's bytes.
pub type Span = Range<usize>;

pub trait Kind: Sized + Sync {
    /// Items in memory at once.
    const CHUNK: usize = 1024;

    /// A verdict for each (place, item).
    fn judge(items: &[(usize, Self)], bytes: &[u8]) -> Vec<Verdict>;

    /// Writes each item's verdict to its place.
    fn run(items: &[(usize, Self)], bytes: &[u8], verdicts: &mut [Verdict]) {
        let mut places = items.iter().map(|item| item.0);
        let record = |chunk: Vec<_>| {
            chunk.into_iter().zip(&mut places).for_each(|(verdict, place)| verdicts[place] = verdict)
        };
        for_each_chunk(items, Self::CHUNK, |items| Self::judge(items, bytes), record);
    }
}

/// Each item's verdict, or its key's error.
fn verdicts<E>(outcomes: Vec<Result<Result<(), E>, KeyError>>, error: fn(E) -> Error) -> Vec<Verdict> {
    outcomes.into_iter().map(|outcome| outcome.map_err(Error::Key)?.map_err(error).map(|()| None)).collect()
}

#[derive(Clone)]
pub struct Ecdsa {
    pub key: Span,
    pub digest: [u8; 32],
    pub signature: ecdsa::Signature,
}

impl Kind for Ecdsa {
    fn judge(items: &[(usize, Self)], bytes: &[u8]) -> Vec<Verdict> {
        let keys =
            PublicKey::from_bytes_batch(&Vec::from_iter(items.iter().map(|item| &bytes[item.1.key.clone()])));
        let checks =
            items.iter().zip(keys).map(|((_, item), key)| Ok((key?.into(), item.digest, item.signature)));
        verdicts(where_ok(checks, ecdsa::verify_batch), Error::Ecdsa)
    }
}

#[derive(Clone)]
pub struct Schnorr {
    pub key: [u8; 32],
    pub message: Span,
    pub signature: schnorr::Signature,
}

impl Kind for Schnorr {
    /// Longer sums are quicker for each signature.
    const CHUNK: usize = 8192;

    fn judge(items: &[(usize, Self)], bytes: &[u8]) -> Vec<Verdict> {
        let keys = XOnlyPublicKey::from_bytes_batch(&Vec::from_iter(items.iter().map(|item| item.1.key)));
        let checks = items.iter().zip(keys);
        let checks =
            checks.map(|((_, item), key)| Ok((key?.into(), &bytes[item.message.clone()], item.signature)));
        verdicts(where_ok(checks, schnorr::verify_batch), Error::Schnorr)
    }
}

#[derive(Clone)]
pub struct Commitment {
    pub key: [u8; 32],
    pub script: Span,
    pub control_block: Span,
}

impl Kind for Commitment {
    fn judge(items: &[(usize, Self)], bytes: &[u8]) -> Vec<Verdict> {
        let checks = items
            .iter()
            .map(|(_, item)| (item.key, &bytes[item.script.clone()], &bytes[item.control_block.clone()]));
        let verdicts = fastk1_taproot::verify_batch(&Vec::from_iter(checks));
        verdicts.into_iter().map(|verdict| verdict.map(|()| None).map_err(Error::Commitment)).collect()
    }
}

#[derive(Clone)]
pub struct Recovery(pub ([u8; 32], ecdsa::Signature, RecoveryId));

impl Kind for Recovery {
    fn judge(items: &[(usize, Self)], _: &[u8]) -> Vec<Verdict> {
        let keys = ecdsa::recover_batch(&Vec::from_iter(items.iter().map(|item| item.1.0)));
        keys.into_iter().map(|key| key.map(|key| Some(key.public_key())).map_err(Error::Ecdsa)).collect()
    }
}
