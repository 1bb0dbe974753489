//! Many proofs of knowledge in one sum.

use super::{Proof, Statement};
use crate::Error;
use crate::batch::{Weights, append_sized, bisect};
use alloc::{vec, vec::Vec};
use fastk1_group::{AffinePoint, Scalar, multi_mul_vartime};
use fastk1_hash::Sha256;

/// The most proofs in one sum.
const SUM_MAX: usize = 2048;

/// An item, and its place in the batch.
type Placed<'a> = (usize, &'a (Statement<'a>, Proof));

/// [`Statement::verify`] for each statement and proof.
///
/// It checks one random sum, which an invalid proof passes with a chance of 2^−128. If that fails, it halves the
/// batch until it has found every invalid proof.
#[must_use = "each verdict must be checked"]
pub fn verify_batch(items: &[(Statement<'_>, Proof)]) -> Vec<Result<(), Error>> {
    let mut verdicts = vec![Ok(()); items.len()];
    for (items, verdicts) in items.chunks(SUM_MAX).zip(verdicts.chunks_mut(SUM_MAX)) {
        let placed: Vec<_> = items.iter().enumerate().collect();
        bisect(&placed, &holds, &mut |&(i, _)| verdicts[i] = Err(Error::Mismatch));
    }
    verdicts
}

/// Whether Σ w·(R + e·P − s·B) is infinity.
fn holds(items: &[Placed<'_>]) -> bool {
    if let [(_, (statement, proof))] = items {
        return statement.verify(proof).is_ok();
    }
    let (mut weights, mut generator, mut terms) = (weights(items), Scalar::ZERO, Vec::new());
    for (_, (statement, proof)) in items {
        let w = weights.draw();
        terms.extend([
            (w, *proof.r.as_point()),
            (w * statement.challenge(&proof.r), *statement.product.as_point()),
        ]);
        match *statement.base.as_point() {
            base if base == AffinePoint::GENERATOR => generator -= w * proof.s,
            base => terms.push((-w * proof.s, base)),
        }
    }
    multi_mul_vartime(&generator, &terms).is_infinity().into()
}

fn weights(items: &[Placed<'_>]) -> Weights {
    let mut transcript = Sha256::tagged(b"fastk1/zk/knowledge/batch");
    for (_, (statement, proof)) in items {
        transcript = statement.append_points(transcript).chain(&proof.to_bytes());
        append_sized(&mut transcript, statement.message);
    }
    Weights::new(transcript)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{PublicKey, SecretKey, knowledge::prove};

    #[test]
    fn the_first_weight_depends_on_every_part_of_the_last_item() {
        let g = PublicKey::from(AffinePoint::GENERATOR);
        let item = prove(&SecretKey::from_bytes(&[1; 32]).unwrap(), &g, b"a", &[0; 32]);
        let mut last = [item; 6];
        (last[1].0.base, last[2].0.product, last[3].0.message) = (g.negate(), g, b"b");
        (last[4].1.r, last[5].1.s) = (g, Scalar::ONE);
        let drawn = last.map(|last| weights(&[(0, &item), (1, &last)]).draw());
        assert!(!drawn[1..].contains(&drawn[0]));
    }
}
