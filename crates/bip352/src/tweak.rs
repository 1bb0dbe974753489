//! A transaction's tweak, input_hash·A: all that a scanner needs to know of its inputs. Everything here is public.

use crate::hashes::input_hash;
use crate::{Error, Input};
use alloc::vec::Vec;
use fastk1_group::backend::{map_chunks, where_ok};
use fastk1_group::{AffinePoint, Point, Scalar, mul_add_batch_vartime};
use fastk1_keys::PublicKey;

/// Transactions in memory at once.
const CHUNK: usize = 256;

/// What a transaction's inputs give to its tweak: the smallest outpoint, and the keys that count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EligibleInputs {
    smallest_outpoint: [u8; 36],
    keys: Vec<[u8; 33]>,
}

impl EligibleInputs {
    /// Reads **all** the inputs of a transaction. One without a Taproot output holds no payment, and the caller can
    /// pass over it.
    pub fn new<'a, W: AsRef<[u8]> + 'a>(
        inputs: impl IntoIterator<Item = Input<'a, W>>,
    ) -> Result<Self, Error> {
        let (mut smallest_outpoint, mut keys) = ([0xff; 36], Vec::new());
        for (index, input) in inputs.into_iter().enumerate() {
            if input.spends_future_segwit() {
                return Err(Error::FutureSegwitInput(index));
            }
            smallest_outpoint = smallest_outpoint.min(input.outpoint);
            keys.extend(input.key());
        }
        if keys.is_empty() {
            Err(Error::NoEligibleInput)
        } else {
            Ok(Self::from_keys(smallest_outpoint, keys))
        }
    }

    /// For a caller that has applied the rules itself. The outpoint is the smallest, as serialised bytes, of all
    /// the inputs. The keys are compressed, and a Taproot key starts with 02.
    pub fn from_keys(smallest_outpoint: [u8; 36], keys: Vec<[u8; 33]>) -> Self {
        EligibleInputs { smallest_outpoint, keys }
    }

    /// The transaction's tweak. A key that is not on the curve is left out, as BIP-352's reference leaves it.
    pub fn tweak(&self) -> Result<PublicKey, Error> {
        Self::tweak_batch(core::slice::from_ref(self)).remove(0)
    }

    /// [`tweak`](Self::tweak) for each transaction, in lanes.
    pub fn tweak_batch(transactions: &[Self]) -> Vec<Result<PublicKey, Error>> {
        map_chunks(transactions, CHUNK, |transactions| {
            let term = |(transaction, sum): (&Self, Result<_, _>)| {
                let sum = sum?;
                Ok((Scalar::ZERO, input_hash(&transaction.smallest_outpoint, &sum)?, sum))
            };
            where_ok(transactions.iter().zip(key_sums(transactions)).map(term), |terms| {
                let products = Point::to_affine_batch_vartime(&mul_add_batch_vartime(terms)).into_iter();
                products
                    .map(|product| product.expect("a non-zero multiple of a finite point is finite").into())
            })
        })
    }
}

/// Each transaction's sum of keys. Square roots and inversions are shared across the transactions.
fn key_sums(transactions: &[EligibleInputs]) -> impl Iterator<Item = Result<AffinePoint, Error>> {
    let mut sums: Vec<Option<Point>> = alloc::vec![None; transactions.len()];
    let mut keys =
        transactions.iter().enumerate().flat_map(|(i, tx)| tx.keys.iter().map(move |key| (i, key)));
    loop {
        let (owners, encodings): (Vec<usize>, Vec<&[u8; 33]>) = keys.by_ref().take(CHUNK).unzip();
        if owners.is_empty() {
            break;
        }
        for (owner, key) in owners.into_iter().zip(AffinePoint::from_sec1_batch(&encodings)) {
            if let Ok(key) = key {
                sums[owner] = Some(sums[owner].map_or(key.into(), |sum| sum + key));
            }
        }
    }
    let affine =
        Point::to_affine_batch_vartime(&sums.iter().map(|sum| sum.unwrap_or_default()).collect::<Vec<_>>());
    sums.into_iter()
        .zip(affine)
        .map(|(sum, affine)| sum.ok_or(Error::NoEligibleInput).and(affine.ok_or(Error::KeysCancel)))
}
