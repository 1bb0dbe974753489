//! Hashes of many messages.

use super::programs::HASHES;
use super::record::{self, Writer};
use super::{check_lengths, on_cpu};
use crate::runtime::Job;
use crate::{Engine, Error};
use fastk1_hash::{Sha256, hash160, sha256};

impl Engine {
    /// The RIPEMD-160 of the SHA-256 of each message. A device's memory is not wiped of hashed messages.
    pub fn hash160<M: AsRef<[u8]> + Sync>(&self, messages: &[M]) -> Result<Vec<[u8; 20]>, Error> {
        self.hash("hash160", &[], messages, hash160)
    }

    /// The SHA-256 of the SHA-256 of each message.
    pub fn sha256d<M: AsRef<[u8]> + Sync>(&self, messages: &[M]) -> Result<Vec<[u8; 32]>, Error> {
        self.hash("sha256d", &[], messages, |message| sha256(&sha256(message)))
    }

    /// BIP-340's tagged hash of each message.
    pub fn tagged_hash<M: AsRef<[u8]> + Sync>(
        &self,
        tag: &[u8],
        messages: &[M],
    ) -> Result<Vec<[u8; 32]>, Error> {
        let start = Sha256::tagged(tag);
        self.hash("tagged_hash", &record::tag(tag), messages, |message| {
            start.clone().chain(message).finalize()
        })
    }

    fn hash<const N: usize, M: AsRef<[u8]> + Sync>(
        &self,
        kernel: &'static str,
        shared: &[u8],
        messages: &[M],
        hash: impl Fn(&[u8]) -> [u8; N] + Sync,
    ) -> Result<Vec<[u8; N]>, Error> {
        let tail_len = |i: usize| messages[i].as_ref().len();
        check_lengths("the bytes of a message", (0..messages.len()).map(tail_len))?;
        if self.is_cpu() {
            return on_cpu(messages, |messages| {
                messages.iter().map(|message| hash(message.as_ref())).collect()
            });
        }
        let pack = |i: usize, _: &mut [u8], tail: &mut [u8]| {
            Writer(tail).bytes(messages[i].as_ref());
        };
        let job = Job { shared, tail_len: Some(&tail_len), ..Job::new(&HASHES, kernel, 0, N, &pack) };
        let mut digests = vec![[0; N]; messages.len()];
        self.run(&job, &mut digests, |_, output, _, digest| digest.copy_from_slice(output))?;
        // Output starts as ones, and nobody knows a message with that digest.
        if digests.contains(&[0xff; N]) { Err(record::wrong_answer(&job)) } else { Ok(digests) }
    }
}
