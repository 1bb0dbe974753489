//! ECDSA, BIP-340 and Taproot commitments.

use super::programs::SIGNATURES;
use super::record::{UNCOMPRESSED, Writer, key_size, tag, with_cells};
use super::tables::WIDE;
use super::{check_lengths, on_cpu, passes, where_parsed};
use crate::runtime::Job;
use crate::{Engine, Error};
use fastk1_ecdsa::{self as ecdsa, RecoveryId};
use fastk1_keys::{PublicKey, XOnlyPublicKey};
use fastk1_schnorr as schnorr;
use fastk1_taproot::{self as taproot, ControlBlock};

/// A job with the table for public scalars, and a cell for each item.
fn checking(job: Job<'_>) -> Job<'_> {
    with_cells(1, Job { table: Some(&WIDE), ..job })
}

impl Engine {
    /// Whether each (SEC 1 key, digest, r‖s) is valid. What does not parse is not, and nor is a high s.
    ///
    /// For Bitcoin's consensus rule, read the signatures with [`from_der_lax`](ecdsa::Signature::from_der_lax) and
    /// [`normalize_s`](ecdsa::Signature::normalize_s).
    pub fn verify_ecdsa<K: AsRef<[u8]> + Sync>(
        &self,
        items: &[(K, [u8; 32], [u8; 64])],
    ) -> Result<Vec<bool>, Error> {
        if self.is_cpu() {
            return on_cpu(items, |items| {
                let keys = PublicKey::from_bytes_batch(&Vec::from_iter(items.iter().map(|item| &item.0)));
                let parsed = items.iter().zip(keys).map(|((_, digest, signature), key)| {
                    Some((key.ok()?.into(), *digest, ecdsa::Signature::from_bytes(signature).ok()?))
                });
                passes(parsed, ecdsa::verify_batch)
            });
        }
        let (size, shared) = key_size(items.iter().map(|item| item.0.as_ref()));
        let pack = |i: usize, record: &mut [u8], _: &mut [u8]| {
            let (key, digest, signature) = &items[i];
            Writer(record).bytes(digest).bytes(signature).key(key.as_ref(), size);
        };
        let job = Job { shared: &shared, ..Job::new(&SIGNATURES, "verify_ecdsa", 96 + size, 4, &pack) };
        self.verdicts(&checking(job), items.len())
    }

    /// The uncompressed key that made each (digest, r‖s, id from 0 to 3), if any. A high s is accepted.
    ///
    /// Nearly every signature recovers *some* key, so compare the result with the signer that you expect.
    pub fn recover_ecdsa(&self, items: &[([u8; 32], [u8; 64], u8)]) -> Result<Vec<Option<[u8; 65]>>, Error> {
        if self.is_cpu() {
            return on_cpu(items, |items| {
                let parsed = items.iter().map(|(digest, signature, id)| {
                    Some((*digest, ecdsa::Signature::from_bytes(signature).ok()?, RecoveryId::new(*id).ok()?))
                });
                let keys = where_parsed(parsed, ecdsa::recover_batch);
                keys.into_iter().map(|key| Some(key?.public_key().to_uncompressed())).collect()
            });
        }
        let pack = |i: usize, record: &mut [u8], _: &mut [u8]| {
            let (digest, signature, id) = &items[i];
            Writer(record).bytes(digest).bytes(signature).word((*id).into());
        };
        self.keys(&checking(Job::new(&SIGNATURES, "recover_ecdsa", 100, UNCOMPRESSED, &pack)), items.len())
    }

    /// Whether each (x-only key, message, signature) is valid under BIP-340. What does not parse is not.
    pub fn verify_schnorr<M: AsRef<[u8]> + Sync>(
        &self,
        items: &[([u8; 32], M, [u8; 64])],
    ) -> Result<Vec<bool>, Error> {
        let tail_len = |i: usize| items[i].1.as_ref().len();
        check_lengths("the bytes of a message", (0..items.len()).map(tail_len))?;
        if self.is_cpu() {
            return on_cpu(items, |items| {
                let keys = XOnlyPublicKey::from_bytes_batch(&Vec::from_iter(items.iter().map(|item| item.0)));
                let parsed = items.iter().zip(keys).map(|((_, message, signature), key)| {
                    Some((key.ok()?.into(), message, schnorr::Signature::from_bytes(signature).ok()?))
                });
                passes(parsed, schnorr::verify_batch)
            });
        }
        let pack = |i: usize, record: &mut [u8], tail: &mut [u8]| {
            let (key, message, signature) = &items[i];
            Writer(record).bytes(&signature[..32]).bytes(key).bytes(&signature[32..]);
            Writer(tail).bytes(message.as_ref());
        };
        let shared = tag(b"BIP0340/challenge");
        let job = Job::new(&SIGNATURES, "verify_schnorr", 96, 4, &pack);
        self.verdicts(&checking(Job { shared: &shared, tail_len: Some(&tail_len), ..job }), items.len())
    }

    /// For each (output key, script, control block), whether the key commits to the script, as BIP-341 has it. The
    /// script is not run.
    pub fn verify_taproot<B: AsRef<[u8]> + Sync>(
        &self,
        items: &[([u8; 32], B, B)],
    ) -> Result<Vec<bool>, Error> {
        check_lengths("the bytes of a script", items.iter().map(|item| item.1.as_ref().len()))?;
        if self.is_cpu() {
            return on_cpu(items, |items| taproot::verify_batch(items).iter().map(Result::is_ok).collect());
        }
        let control =
            |i: usize| Some(items[i].2.as_ref()).filter(|bytes| ControlBlock::from_bytes(bytes).is_ok());
        let tail_len =
            |i: usize| control(i).map_or(0, |control| control.len() - 33 + items[i].1.as_ref().len());
        let pack = |i: usize, record: &mut [u8], tail: &mut [u8]| {
            let (Some(control), (key, script, _)) = (control(i), &items[i]) else { return };
            let (head, path) = control.split_at(33);
            let depth = path.len() as u32 / 32;
            Writer(record).bytes(key).bytes(&head[1..]).word(head[0].into()).word(depth).word(1);
            Writer(tail).bytes(path).bytes(script.as_ref());
        };
        let shared = [tag(b"TapLeaf"), tag(b"TapBranch"), tag(b"TapTweak")].concat();
        let job = Job::new(&SIGNATURES, "verify_taproot", 76, 4, &pack);
        self.verdicts(&checking(Job { shared: &shared, tail_len: Some(&tail_len), ..job }), items.len())
    }
}
