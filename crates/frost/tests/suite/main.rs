//! FROST against its vectors, `frost-secp256k1` and libsecp256k1.

mod bip445;
mod bip445_vectors;
mod chilldkg;
mod chilldkg_vectors;
mod json;
mod keys;
mod rfc9591;

use fastk1_frost::{Group, Keypair, SecretKey, Share, deal};
use fastk1_testkit::Rng;

fn pair(secret: &[u8; 32]) -> Keypair {
    Keypair::new(SecretKey::from_bytes(secret).unwrap())
}

fn dealt(rng: &mut Rng, threshold: usize, participants: usize) -> (Group, Vec<Share>) {
    deal(&SecretKey::from_bytes(&rng.secret()).unwrap(), threshold, participants, &rng.bytes()).unwrap()
}

/// Enough participants to sign, or more, in no order.
fn signers(rng: &mut Rng, group: &Group) -> Vec<usize> {
    let (t, n) = (group.threshold(), group.public_shares().len());
    let mut all: Vec<_> = (0..n).collect();
    (0..t + rng.below(n - t + 1)).map(|_| all.swap_remove(rng.below(all.len()))).collect()
}

/// A stored value of version 1 with this body.
fn framed(kind: &[u8; 3], body: &[u8]) -> Vec<u8> {
    let bytes = [&kind[..], &[1], body].concat();
    [&bytes, &fastk1_hash::sha256(&bytes)[..4]].concat()
}
