//! Range proofs.

mod batch;
mod grin;
mod limits;
mod reject;
mod related;

use crate::pedersen::opening;
use fastk1_testkit::Rng;
use fastk1_zk::pedersen::{Commitment, Opening};
use fastk1_zk::range::{Claim, Generators, Proof};
use std::sync::LazyLock;

static GENERATORS: LazyLock<Generators> = LazyLock::new(|| Generators::new(1024).unwrap());

fn claim(bits: u32, extra_data: Option<&[u8]>) -> Claim<'_> {
    extra_data.into_iter().fold(Claim::bits(bits).unwrap(), Claim::with_extra_data)
}

/// Values and blinding factors. Half of the values are at an end of the range.
fn secrets(rng: &mut Rng, bits: u32, count: usize) -> Vec<(u64, [u8; 32])> {
    let mut secret =
        || ([0, u64::MAX, rng.next_u64(), rng.next_u64()][rng.below(4)] >> (64 - bits), rng.secret());
    (0..count).map(|_| secret()).collect()
}

fn openings(secrets: &[(u64, [u8; 32])]) -> (Vec<Opening>, Vec<Commitment>) {
    let openings = secrets.iter().map(|(value, blinding)| opening(*value, blinding));
    openings.map(|opening| (opening.clone(), opening.commit().unwrap())).unzip()
}

/// A true statement and its proof.
fn proved(rng: &mut Rng, bits: u32, count: usize) -> (Vec<Commitment>, Claim<'static>, Proof) {
    let ((openings, commitments), claim) = (openings(&secrets(rng, bits, count)), claim(bits, None));
    (commitments, claim, GENERATORS.prove(&openings, claim, &rng.bytes()).unwrap())
}
