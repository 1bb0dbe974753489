//! k·G: single, batched and blinded.

use crate::scalars::{self, encode, scalar};
use fastk1_ct::{Blinding, PreparedPoint, Scalar, mul_generator, mul_generator_batch};
use fastk1_testkit::batches::{assert_each, ranges};
use fastk1_testkit::{BigUint, edges, for_each_backend, libsecp::multiple_of_g, numbers::n};

fn check(ks: &[BigUint], chunks: &[usize]) {
    let expected: Vec<_> = ks.iter().map(multiple_of_g).collect();
    let ks: Vec<_> = ks.iter().map(scalar).collect();
    for_each_backend(|backend| {
        let blinding = Blinding::new(&[backend as u8; 32]);
        assert_each(encode(ks.iter().map(mul_generator)), &expected);
        assert_each(encode(ks.iter().map(|k| blinding.mul_generator(k))), &expected);
        // Short batches and long ones use different formulas.
        assert_each(encode(ks.chunks(8).flat_map(mul_generator_batch)), &expected);
        for range in ranges(ks.len(), chunks) {
            let (ks, expected) = (&ks[range.clone()], &expected[range]);
            assert_each(encode(mul_generator_batch(ks)), expected);
            assert_each(encode(blinding.mul_generator_batch(ks)), expected);
        }
    });
}

#[test]
fn random_scalars_and_zeros_are_right_at_every_awkward_length() {
    check(&scalars::random(1100), &[40, 88, 200, 1024]);
}

#[test]
fn edge_scalars_and_the_lattices_corners_are_right() {
    check(&edges::scalars(), &[]);
}

#[test]
fn every_small_scalar_is_right() {
    check(&[scalars::small(), scalars::small_eisenstein()].concat(), &[]);
}

#[test]
fn a_last_window_that_doubles_is_right() {
    check(&scalars::last_window_doublings(), &[]);
}

#[test]
fn a_blinding_prints_no_contents() {
    assert_eq!(format!("{:?}", Blinding::new(&[1; 32])), "Blinding { .. }");
}

#[test]
fn a_prepared_point_gives_the_same_multiples() {
    let ks = [edges::scalars(), scalars::random(90), scalars::last_window_doublings()].concat();
    let expected: Vec<_> = ks.iter().map(|k| multiple_of_g(&(k * 77u8 % n()))).collect();
    let (ks, point) =
        (Vec::from_iter(ks.iter().map(scalar)), mul_generator(&Scalar::from(77)).to_affine().unwrap());
    for_each_backend(|_| {
        let prepared = PreparedPoint::new(&point);
        assert_eq!(format!("{prepared:?}"), format!("PreparedPoint({:?})", prepared.point()));
        assert_eq!(prepared.point(), &point);
        assert_each(encode(ks.iter().map(|k| prepared.mul(k))), &expected);
        assert_each(encode(prepared.mul_batch(&ks)), &expected);
    });
}
