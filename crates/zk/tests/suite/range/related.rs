//! The tables' sums assume bases with no known relation. A prover can choose points that have one.

use super::*;
use fastk1_testkit::{for_each_backend, numbers};
use fastk1_zk::Error;

/// The openings of G, −G, H and G + H, with G twice.
fn related() -> (Vec<Opening>, Vec<Commitment>) {
    let [one, minus_one] = [1u8.into(), numbers::n() - 1u8].map(|factor| numbers::to_bytes(&factor));
    openings(&[(0, one), (0, minus_one), (1, [0; 32]), (1, one), (0, one)])
}

#[test]
fn commitments_that_equal_or_cancel_the_generators_are_proved_like_any_other() {
    let ((openings, commitments), claim) = (related(), claim(8, None));
    let parts = (0..5).map(|i| i..i + 1).chain([0..2, 0..5]);
    let items: Vec<_> = parts
        .map(|part| {
            (&commitments[part.clone()], claim, GENERATORS.prove(&openings[part], claim, &[0; 32]).unwrap())
        })
        .collect();
    for_each_backend(|_| {
        for (commitments, claim, proof) in &items {
            assert_eq!(GENERATORS.verify(commitments, *claim, proof), Ok(()));
        }
        assert_eq!(GENERATORS.verify_batch(&items), [Ok(()); 7]);
    });
}

#[test]
fn a_proof_whose_points_all_equal_or_cancel_a_generator_is_rejected() {
    let (valid, mut items) = (proved(&mut Rng::new(1), 64, 1), Vec::new());
    for commitment in related().1 {
        for signs in [0, 0x55, 0xff] {
            let mut bytes = valid.2.to_bytes();
            (bytes[64], bytes[353], bytes[354]) = (signs & 15, signs, signs & 3);
            for x in (65..193).step_by(32).chain((355..675).step_by(32)) {
                bytes[x..x + 32].copy_from_slice(&commitment.to_bytes()[1..]);
            }
            items.push((vec![commitment], Claim::U64, Proof::from_bytes(&bytes).unwrap()));
        }
    }
    let mut expected = vec![Err(Error::Mismatch); items.len()];
    items.push(valid);
    expected.push(Ok(()));
    for_each_backend(|_| assert_eq!(GENERATORS.verify_batch(&items), expected));
}
