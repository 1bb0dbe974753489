//! Proofs of knowledge and of equal logarithms.

use super::programs::PROOFS;
use super::record::{COMPRESSED, Writer, tag, with_cells};
use super::tables::WIDE;
use super::{check_lengths, on_cpu, passes};
use crate::runtime::Job;
use crate::{Engine, Error};
use fastk1_dleq::{self as dleq, PublicKey};
use fastk1_group::AffinePoint;
use fastk1_zk::knowledge;

/// A BIP-374 proof that A = a·G and C = a·B for one a, with its statement. The points are compressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DleqProof {
    /// G, or `None` for the curve's generator.
    pub generator: Option<[u8; 33]>,
    /// A.
    pub public_key: [u8; 33],
    /// B.
    pub base: [u8; 33],
    /// C.
    pub share: [u8; 33],
    /// The message to which the proof is bound, if any.
    pub message: Option<[u8; 32]>,
    /// e‖s.
    pub proof: [u8; 64],
}

impl DleqProof {
    fn parse(&self) -> Option<(dleq::Statement, dleq::Proof)> {
        let mut statement = dleq::Statement::new(key(&self.public_key)?, key(&self.base)?, key(&self.share)?);
        if let Some(generator) = &self.generator {
            statement = statement.with_generator(key(generator)?);
        }
        let statement = self.message.iter().fold(statement, dleq::Statement::with_message);
        Some((statement, dleq::Proof::from_bytes(&self.proof).ok()?))
    }
}

fn key(bytes: &[u8; 33]) -> Option<PublicKey> {
    PublicKey::from_bytes(bytes).ok()
}

/// (base, product, message, proof).
type Knowledge<M> = ([u8; 33], [u8; 33], M, [u8; 66]);

impl Engine {
    /// Whether each (base, product, message, proof) is a valid [proof of knowledge](knowledge). What does not parse is
    /// not.
    pub fn verify_knowledge<M: AsRef<[u8]> + Sync>(
        &self,
        items: &[Knowledge<M>],
    ) -> Result<Vec<bool>, Error> {
        let tail_len = |i: usize| items[i].2.as_ref().len();
        check_lengths("the bytes of a message", (0..items.len()).map(tail_len))?;
        if self.is_cpu() {
            return on_cpu(items, |items| {
                let parsed = items.iter().map(|(base, product, message, proof)| {
                    let statement = knowledge::Statement::new(key(base)?, key(product)?, message.as_ref());
                    Some((statement, knowledge::Proof::from_bytes(proof).ok()?))
                });
                passes(parsed, knowledge::verify_batch)
            });
        }
        let pack = |i: usize, record: &mut [u8], tail: &mut [u8]| {
            let (base, product, message, proof) = &items[i];
            // The kernel knows version 1. Any other leaves zeros, which are no keys.
            if proof[0] == 1 {
                let mut writer = Writer(record);
                writer
                    .key(base, COMPRESSED)
                    .key(product, COMPRESSED)
                    .key(&proof[1..34], COMPRESSED)
                    .bytes(&proof[34..]);
                Writer(tail).bytes(message.as_ref());
            }
        };
        let shared = tag(b"fastk1/zk/knowledge/v1/challenge");
        let job = Job::new(&PROOFS, "verify_knowledge", 140, 4, &pack);
        self.verdicts(
            &Job { table: Some(&WIDE), shared: &shared, tail_len: Some(&tail_len), ..job },
            items.len(),
        )
    }

    /// Whether each proof is valid. What does not parse is not.
    pub fn verify_dleq(&self, items: &[DleqProof]) -> Result<Vec<bool>, Error> {
        if self.is_cpu() {
            return on_cpu(items, |items| passes(items.iter().map(DleqProof::parse), dleq::verify_batch));
        }
        let generator = AffinePoint::GENERATOR.to_compressed();
        let pack = |i: usize, record: &mut [u8], _: &mut [u8]| {
            let (item, mut writer) = (&items[i], Writer(record));
            for key in [&item.public_key, &item.base, &item.share, &item.generator.unwrap_or(generator)] {
                writer.key(key, COMPRESSED);
            }
            let message = item.message.as_slice().as_flattened();
            writer.bytes(&item.proof).padded(message, 32).word(message.len() as u32);
        };
        let shared = tag(b"BIP0374/challenge");
        let job =
            Job { table: Some(&WIDE), shared: &shared, ..Job::new(&PROOFS, "verify_dleq", 244, 4, &pack) };
        self.verdicts(&with_cells(2, job), items.len())
    }
}
