//! A range proof holds for its own statement alone, and has one encoding.

use super::*;
use fastk1_testkit::numbers;
use fastk1_zk::{Error, PointError};

#[test]
fn a_proof_with_any_byte_changed_is_rejected() {
    let rng = &mut Rng::new(1);
    for (bits, count) in [(64, 1), (1, 1), (2, 1), (2, 4)] {
        let (commitments, claim, proof) = proved(rng, bits, count);
        let bytes = proof.to_bytes();
        // The bytes that hold signs get each of their bits changed.
        let signs = [64, 353, 354].into_iter().filter(|&i| i < bytes.len());
        let signs = signs.flat_map(|i| (0..8).map(move |bit| (i, 1 << bit)));
        for (i, change) in (0..bytes.len()).map(|i| (i, 1 + rng.below(255) as u8)).chain(signs) {
            let mut changed = bytes.clone();
            changed[i] ^= change;
            let verdict =
                Proof::from_bytes(&changed).and_then(|proof| GENERATORS.verify(&commitments, claim, &proof));
            assert!(verdict.is_err(), "{bits} × {count}: byte {i} ^ {change}");
        }
    }
}

#[test]
fn a_proof_is_rejected_for_other_commitments_or_other_extra_data() {
    let ((openings, commitments), bound) =
        (openings(&secrets(&mut Rng::new(2), 32, 3)), claim(32, Some(b"data")));
    let ([a, b, c], proof) =
        (commitments[..].try_into().unwrap(), GENERATORS.prove(&openings[..2], bound, &[0; 32]).unwrap());
    let verify = |commitments: &[Commitment], claim| GENERATORS.verify(commitments, claim, &proof);
    assert_eq!(verify(&[a, b], bound), Ok(()));
    for other in [[b, a], [a, c], [c, b], [a, b.to_public_key().negate().into()]] {
        assert_eq!(verify(&other, bound), Err(Error::Mismatch));
    }
    for other in [None, Some(&b""[..]), Some(b"date"), Some(b"data\0")] {
        assert_eq!(verify(&[a, b], claim(32, other)), Err(Error::Mismatch));
    }
    // The same bits in all, shared out differently.
    assert_eq!(verify(&[a], claim(64, Some(b"data"))), Err(Error::Mismatch));
    assert_eq!(verify(&[a, b, b], claim(16, Some(b"data"))), Err(Error::Mismatch));
    assert_eq!(verify(&[a], bound), Err(Error::Size { expected: 32, found: 64 }));
}

#[test]
fn a_non_canonical_proof_names_its_fault() {
    let bytes = proved(&mut Rng::new(3), 64, 1).2.to_bytes();
    let with = |start: usize, part: &[u8]| {
        Proof::from_bytes(&[&bytes[..start], part, &bytes[start + part.len()..]].concat()).unwrap_err()
    };
    for scalar in [0, 32, 193, 225, 257, 289, 321] {
        assert_eq!(with(scalar, &numbers::to_bytes(&numbers::n())), Error::ScalarOutOfRange);
        assert_eq!(with(scalar, &[0; 32]), Error::ZeroScalar);
    }
    for x in (65..193).step_by(32).chain((355..675).step_by(32)) {
        // 1 is the x of a point, and 0 is not.
        assert_eq!(
            with(x, &numbers::to_bytes(&(numbers::p() + 1u8))),
            PointError::CoordinateOutOfRange.into()
        );
        assert_eq!(with(x, &[0; 32]), PointError::NotOnCurve.into());
    }
    assert_eq!(with(64, &[bytes[64] | 0x10]), Error::Padding);
}

#[test]
fn only_eleven_lengths_are_read() {
    let zeros = vec![0; 1 << 20];
    let read = |&length: &usize| Proof::from_bytes(&zeros[..length]) != Err(Error::Length(length));
    let lengths: Vec<_> = (0..2000).chain([zeros.len()]).filter(read).collect();
    assert_eq!(lengths, [289, 353, 418, 482, 546, 610, 675, 739, 803, 867, 932]);
}
