//! A batch gives each proof the single call's verdict.

use super::*;
use fastk1_testkit::batches::{assert_each, ranges};
use fastk1_testkit::for_each_backend;
use fastk1_zk::Error;

#[test]
fn a_batch_of_mixed_shapes_names_each_invalid_proof() {
    let rng = &mut Rng::new(1);
    let shapes = [(64, 1), (8, 1), (64, 2), (1, 1), (64, 3), (16, 5), (64, 1)];
    let valid = shapes.map(|(bits, count)| proved(rng, bits, count));
    let mut items: Vec<_> = valid.iter().cycle().take(260).cloned().collect();
    let mut expected = vec![Ok(()); items.len()];
    for i in [0, 12, 13, 255, 257] {
        (items[i].1, expected[i]) = (items[i].1.with_extra_data(b"other"), Err(Error::Mismatch));
    }
    (items[8].1, expected[8]) = (Claim::U64, Err(Error::Size { expected: 64, found: 8 }));
    (items[256].0, expected[256]) = (Vec::new(), Err(Error::Count(0)));

    assert_each(GENERATORS.verify_batch(&items), &expected);
    for_each_backend(|_| {
        for range in ranges(16, &[]) {
            assert_each(GENERATORS.verify_batch(&items[range.clone()]), &expected[range]);
        }
    });
}

/// No challenge depends on the last a and b, and the equation is linear in each. So the errors of a + 1 and a − 1
/// are opposite, and a sum with equal weights would pass.
#[test]
fn two_bad_proofs_that_cancel_in_a_plain_sum_are_both_named() {
    let (commitments, claim, proof) = proved(&mut Rng::new(2), 64, 1);
    for last_byte in [256, 288, 320, 352] {
        let moved = |by: i8| {
            let mut bytes = proof.to_bytes();
            bytes[last_byte] = bytes[last_byte].checked_add_signed(by).unwrap();
            (&commitments, claim, Proof::from_bytes(&bytes).unwrap())
        };
        assert_eq!(GENERATORS.verify_batch(&[moved(1), moved(-1)]), [Err(Error::Mismatch); 2]);
        let verdicts = GENERATORS.verify_batch(&[moved(0), moved(1), moved(0), moved(-1)]);
        assert_eq!(verdicts, [Ok(()), Err(Error::Mismatch), Ok(()), Err(Error::Mismatch)]);
    }
}
