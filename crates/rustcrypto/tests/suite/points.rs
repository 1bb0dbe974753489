//! One generic computation gives the same bytes on our group and on `k256`'s.

use crate::fields::parse;
use fastk1_rustcrypto::ff::PrimeField;
use fastk1_rustcrypto::group::{Curve, CurveAffine, Group, GroupEncoding};
use fastk1_rustcrypto::{AffinePoint, ProjectivePoint};
use fastk1_testkit::{Replay, Rng, edges, for_each_backend, hex, numbers};

#[allow(clippy::op_ref, reason = "each form is an implementation of its own")]
fn results<G: Curve + GroupEncoding>(a: &[u8; 32], b: &[u8; 32]) -> Vec<String> {
    let [a, b] = [a, b].map(|bytes| parse::<G::Scalar>(bytes).unwrap());
    let (p, q) = (G::mul_by_generator(&a), G::generator() * b);
    let (affine_p, affine_q) = (p.to_affine(), q.to_affine());
    let mut assigned = p;
    assigned *= &b;
    assigned += affine_q;
    assigned -= &p;
    let sums = [p + q, p - &q, p + affine_q, p - &affine_q, -p, p.double(), [p, q, p].iter().sum()];
    let others =
        [p * b, affine_p * &b, (-affine_p).to_curve(), assigned, G::identity(), G::Affine::generator() * a];
    let flags = [p.is_identity().into(), affine_p.is_identity().into(), p == q, affine_p == affine_q];
    let more_flags =
        [affine_p == -affine_q, affine_p == G::Affine::identity(), affine_p == G::Affine::generator()];
    let points = sums.into_iter().chain(others).map(|point| hex::encode(point.to_bytes()));
    points.chain([format!("{flags:?} {more_flags:?} {}", hex::encode(affine_p.to_bytes()))]).collect()
}

#[test]
fn the_group_law_equals_the_peers_with_the_identity_on_either_side() {
    let (secrets, mut rng) = (edges::secrets(), Rng::new(1));
    let special = [0u8.into(), 1u8.into(), numbers::n() - 1u8, rng.scalar()].map(|k| numbers::to_bytes(&k));
    let mut pairs = Vec::from_iter(special.iter().flat_map(|&a| special.map(|b| (a, b))));
    pairs.extend((0..20).map(|_| (rng.secret(), *rng.pick(&secrets))));
    let expected = Vec::from_iter(pairs.iter().map(|(a, b)| results::<k256::ProjectivePoint>(a, b)));
    for_each_backend(|_| {
        for ((a, b), expected) in pairs.iter().zip(&expected) {
            assert_eq!(&results::<ProjectivePoint>(a, b), expected);
        }
    });
}

fn parsed<G: GroupEncoding>(prefix: u8, x: &[u8; 32]) -> Option<String> {
    let mut repr = G::Repr::default();
    repr.as_mut().copy_from_slice(&[&[prefix], &x[..]].concat());
    G::from_bytes(&repr).into_option().map(|point| hex::encode(point.to_bytes()))
}

#[test]
fn parsing_equals_the_peers_but_for_its_compact_form() {
    let mut rng = Rng::new(2);
    for x in edges::integers().iter().map(numbers::to_bytes).chain((0..20).map(|_| rng.bytes())) {
        for prefix in [0, 1, 2, 3, 4, 6, 0x82] {
            let expected = parsed::<k256::AffinePoint>(prefix, &x);
            assert_eq!(parsed::<AffinePoint>(prefix, &x), expected);
            assert_eq!(parsed::<ProjectivePoint>(prefix, &x), expected);
        }
        assert_eq!(parsed::<AffinePoint>(5, &x), None);
    }
    assert_eq!(AffinePoint::from_bytes(&Default::default()).unwrap(), AffinePoint::identity());
}

#[test]
fn a_random_point_is_the_first_draw_on_the_curve() {
    let generator = AffinePoint::generator().to_bytes();
    let draws = [&[0; 33], generator.as_ref()].concat();
    assert_eq!(ProjectivePoint::random(&mut Replay(&draws)), ProjectivePoint::generator());
}

#[test]
fn only_a_finite_point_has_coordinates() {
    let (x, y) = AffinePoint::generator().coordinates().unwrap();
    let expected = numbers::to_bytes(&1u8.into());
    let expected = fastk1_testkit::libsecp::PublicKey::create(&expected).unwrap().serialize_uncompressed();
    assert_eq!([x.to_repr(), y.to_repr()].as_flattened(), &expected[1..]);
    assert!(bool::from(AffinePoint::identity().coordinates().is_none()));
}
