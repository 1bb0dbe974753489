//! What the prover refuses, and what its proofs depend on.

use super::*;
use fastk1_zk::{Error, range::RewindNonce};

#[test]
fn a_value_out_of_range_is_named() {
    for bits in [1, 2, 4, 8, 16, 32] {
        for value in [1 << bits, 1 << 63] {
            let openings = [opening((1 << bits) - 1, &[1; 32]), opening(value, &[2; 32])];
            assert_eq!(
                GENERATORS.prove(&openings, claim(bits, None), &[0; 32]),
                Err(Error::ValueOutOfRange(1))
            );
        }
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for bits in [0, 3, 63, 128, u32::MAX] {
        assert_eq!(Claim::bits(bits), Err(Error::Bits(bits)));
    }
    for capacity in [0, 1025, usize::MAX] {
        assert_eq!(Generators::new(capacity).unwrap_err(), Error::Capacity(capacity));
    }
    let (small, (_, claim, proof)) = (Generators::new(3).unwrap(), proved(&mut Rng::new(1), 2, 1));
    let too_few = Error::TooFewGenerators { needed: 8, capacity: 4 };
    for (count, error) in [(0, Error::Count(0)), (17, Error::Count(17)), (3, too_few)] {
        let (openings, commitments) = openings(&vec![(1, [1; 32]); count]);
        assert_eq!(small.prove(&openings, claim, &[0; 32]), Err(error));
        assert_eq!(small.verify(&commitments, claim, &proof), Err(error));
    }
    assert_eq!(small.prove(&[opening(0, &[0; 32])], claim, &[0; 32]), Err(Error::Infinity));
}

#[test]
fn the_provers_masks_change_with_the_entropy_and_with_every_part_of_the_statement() {
    // S depends on the nonce and the length alone.
    let s = |values: &[(u64, [u8; 32])], claim, entropy| {
        GENERATORS.prove(&openings(values).0, claim, &[entropy; 32]).unwrap().to_bytes()[97..129].to_vec()
    };
    let (one, plain) = ((1, [1; 32]), claim(8, None));
    let mut all = vec![
        s(&[one], plain, 0),
        s(&[one], plain, 1),
        s(&[(2, [1; 32])], plain, 0),
        s(&[(1, [2; 32])], plain, 0),
        s(&[one], claim(8, Some(b"")), 0),
        s(&[one, one], claim(4, None), 0),
    ];
    assert_eq!(all[0], s(&[one], plain, 0));
    all.sort();
    all.dedup();
    assert_eq!(all.len(), 6);
}

#[test]
fn rewinding_needs_the_proofs_own_commitment_and_claim() {
    let ((openings, commitments), bound) = (openings(&[(5, [1; 32]), (5, [2; 32])]), claim(8, Some(b"data")));
    let nonce = RewindNonce::from_bytes(&[3; 32]);
    let proof = GENERATORS.prove_rewindable(&openings[0], bound, &nonce, &[4; 32], &[0xff; 20]).unwrap();
    let rewind = |i: usize, claim| {
        GENERATORS.rewind(&commitments[i], claim, &proof, &nonce).map(|found| found.value())
    };
    assert_eq!(rewind(0, bound), Ok(5));
    assert_eq!([rewind(1, bound), rewind(0, claim(8, None))], [Err(Error::NotRewindable); 2]);
    assert_eq!(rewind(0, Claim::U64), Err(Error::Size { expected: 64, found: 8 }));
}
