//! Multi-scalar multiplication and Bulletproofs.

use crate::engines::*;
use fastk1_group::{AffinePoint, Point, Scalar};
use fastk1_testkit::{Rng, edges, numbers};
use fastk1_zk::Error;
use fastk1_zk::pedersen::{BlindingFactor, Opening};
use fastk1_zk::range::{Claim, Generators};

fn sum(terms: &[(Scalar, AffinePoint)]) -> Point {
    agreed(|engine| Ok(vec![engine.multi_mul_vartime(terms)?]))[0]
}

/// The longest has 33 slices, whose sums are merged in two steps.
#[test]
fn sums_of_awkward_lengths_equal_the_cpus() {
    let rng = &mut Rng::new(1);
    let points = [(); 300].map(|()| *secret(rng).public_key().as_point());
    let terms = Vec::from_iter((0..8193).map(|_| (*secret(rng).as_scalar(), *rng.pick(&points))));
    for length in [0, 1, 2, 255, 256, 257, 8193] {
        assert_eq!(bool::from(sum(&terms[..length]).is_infinity()), length == 0);
    }
}

#[test]
fn edge_scalars_on_equal_and_opposite_points_equal_the_cpus() {
    let (g, edges) = (AffinePoint::GENERATOR, edges::scalars());
    let scalars = edges.iter().map(|k| Scalar::from_bytes(&numbers::to_bytes(k)).unwrap());
    let mut terms = Vec::from_iter(scalars.zip([g, g, -g].into_iter().cycle()));
    terms.push((Scalar::from(12345), g));
    assert!(!bool::from(sum(&terms).is_infinity()));
    terms.extend(terms.clone().into_iter().map(|(k, point)| (-k, point)));
    assert!(bool::from(sum(&terms).is_infinity()));
    // Two slices with the same sums.
    assert_eq!(sum(&[(Scalar::ONE, g); 512]), sum(&[(Scalar::from(512), g)]));
}

#[test]
fn a_batch_of_bulletproofs_of_mixed_shapes_names_each_invalid_one() {
    let (rng, generators) = (&mut Rng::new(2), Generators::new(128).unwrap());
    let mut items =
        Vec::from([(64, 1), (8, 1), (64, 2), (1, 1), (16, 5), (64, 1), (8, 1)].map(|(bits, count)| {
            let mut opening = || {
                Opening::new(
                    rng.next_u64() >> (64 - bits),
                    BlindingFactor::from_bytes(&rng.secret()).unwrap(),
                )
            };
            let (openings, claim) =
                (Vec::from_iter((0..count).map(|_| opening())), Claim::bits(bits).unwrap());
            let commitments = Vec::from_iter(openings.iter().map(|opening| opening.commit().unwrap()));
            (commitments, claim, generators.prove(&openings, claim, &[0; 32]).unwrap())
        }));
    assert_eq!(agreed(|engine| engine.verify_range_proofs(&generators, &items)), [Ok(()); 7]);
    assert_eq!(agreed(|engine| engine.verify_range_proofs(&generators, &items[..0])), []);

    // No challenge depends on the inner-product argument's last scalars, so only the whole proof shows this change.
    let mut bytes = items[5].2.to_bytes();
    bytes[352] ^= 1;
    items[5].2 = fastk1_zk::range::Proof::from_bytes(&bytes).unwrap();
    items[1].1 = items[1].1.with_extra_data(b"other");
    items[6].1 = Claim::U64;
    let (ok, bad) = (Ok(()), Err(Error::Mismatch));
    let expected = [ok, bad, ok, ok, ok, bad, Err(Error::Size { expected: 64, found: 8 })];
    assert_eq!(agreed(|engine| engine.verify_range_proofs(&generators, &items)), expected);
}
