//! The group law against the chord-and-tangent formulas on big integers.

use crate::convert::{encode, point};
use fastk1_group::{AffinePoint, FieldElement, Point};
use fastk1_testkit::numbers::{beta, from_bytes, p, to_bytes};
use fastk1_testkit::{BigUint, Rng, batches, for_each_backend, libsecp::multiple_of_g};
use subtle::ConditionallySelectable;

type Model = Option<[BigUint; 2]>;

fn add(a: &Model, b: &Model) -> Model {
    let (Some([x1, y1]), Some([x2, y2])) = (a, b) else { return a.clone().or(b.clone()) };
    let p = p();
    let (rise, run) = if a == b { (x1 * x1 * 3u8, y1 * 2u8) } else { (y2 + &p - y1, x2 + &p - x1) };
    // A vertical line has no slope, and meets the curve at infinity.
    let slope = rise * (run % &p).modinv(&p)?;
    let x = (&slope * &slope + &p + &p - x1 - x2) % &p;
    let y = (slope * (x1 + &p - &x) + &p - y1) % &p;
    Some([x, y])
}

fn negate(a: &Model) -> Model {
    a.clone().map(|[x, y]| [x, p() - y])
}

fn bytes(a: &Model) -> Option<[u8; 65]> {
    a.as_ref().map(|[x, y]| [&[4][..], &to_bytes(x), &to_bytes(y)].concat().try_into().unwrap())
}

fn affine(a: &Model) -> Option<AffinePoint> {
    bytes(a).map(|bytes| AffinePoint::from_sec1(&bytes).unwrap())
}

/// Infinity, and ±P, ±λP and ±λ²P for G, 2G, a random point, and the point whose x is 1.
fn models() -> Vec<Model> {
    let multiples = [1u8.into(), 2u8.into(), Rng::new(1).scalar()].map(|k| multiple_of_g(&k).unwrap());
    let multiples = multiples.map(|bytes| [from_bytes(&bytes[1..33]), from_bytes(&bytes[33..])]);
    let root_of_8 = BigUint::from(8u8).modpow(&((p() + 1u8) >> 2), &p());
    let mut models = vec![None];
    for [x, y] in multiples.into_iter().chain([[1u8.into(), root_of_8]]) {
        for turned in [0, 1, 2].map(|turns| Some([&x * beta().pow(turns) % p(), y.clone()])) {
            models.extend([negate(&turned), turned]);
        }
    }
    models
}

/// The same point with Z = 1 (or as the constant infinity), and as the result of a sum.
fn forms(a: &Model) -> [Point; 2] {
    let (plain, detour) = (affine(a).map_or(Point::INFINITY, Point::from), point(&12345u32.into()));
    [plain, plain + detour - detour]
}

#[test]
fn every_pair_adds_subtracts_and_compares_as_the_model_does() {
    let models = models();
    let pairs = models.iter().flat_map(|a| models.iter().map(move |b| (a, b)));
    let cases: Vec<_> =
        pairs.map(|(a, b)| (a, b, [add(a, b), add(a, &negate(b))].map(|c| bytes(&c)))).collect();
    for_each_backend(|_| {
        for &(a, b, expected) in &cases {
            for p in forms(a) {
                for q in forms(b) {
                    assert_eq!([p + q, p - q].map(encode), expected, "{p:?}, {q:?}");
                    assert_eq!(p == q, a == b, "{p:?}, {q:?}");
                    let mut assigned = [p; 2];
                    assigned[0] += q;
                    assigned[1] -= q;
                    assert_eq!(assigned.map(encode), expected, "{p:?}, {q:?}");
                    let chosen = [0, 1].map(|bit| Point::conditional_select(&p, &q, bit.into()));
                    assert_eq!(chosen.map(encode), [bytes(a), bytes(b)]);
                }
                if let Some(q) = affine(b) {
                    assert_eq!([p + q, p - q].map(encode), expected, "{p:?}, {q:?}");
                    assert_eq!(affine(a) == Some(q), a == b);
                    assert_eq!(bool::from(p.has_x(&q.x())), a == b || *a == negate(b), "{p:?}, {q:?}");
                }
            }
        }
    });
}

#[test]
fn doubling_negation_and_the_test_for_infinity_match_the_model() {
    let models = models();
    for_each_backend(|_| {
        for (a, p) in models.iter().flat_map(|a| forms(a).map(|p| (a, p))) {
            assert_eq!([p.double(), -p].map(encode), [bytes(&add(a, a)), bytes(&negate(a))], "{p:?}");
            assert_eq!(bool::from(p.is_infinity()), a.is_none());
            assert_eq!(p.to_affine_vartime().map(|p| p.to_uncompressed()), bytes(a));
            assert!(!bool::from(p.has_x(&FieldElement::ZERO)));
        }
    });
}

#[test]
fn sums_pass_through_infinity() {
    let (models, mut rng) = (models(), Rng::new(2));
    let lists: Vec<Vec<_>> = (0..100).map(|i| (0..i % 8).map(|_| rng.pick(&models[..7])).collect()).collect();
    for_each_backend(|_| {
        for list in &lists {
            let expected = bytes(&list.iter().fold(None, |sum, a| add(&sum, a)));
            assert_eq!(encode(list.iter().map(|a| forms(a)[1]).sum()), expected);
            assert_eq!(encode(list.iter().filter_map(|a| affine(a)).sum()), expected);
        }
    });
}

#[test]
fn the_constants_are_the_generator_and_infinity() {
    assert_eq!(Some(AffinePoint::GENERATOR.to_uncompressed()), multiple_of_g(&1u8.into()));
    assert_eq!([Point::INFINITY, Point::default()].map(encode), [None; 2]);
}

#[test]
fn a_batch_becomes_affine_with_infinities_among_it() {
    let (models, mut rng) = (models(), Rng::new(3));
    let items: Vec<_> = (0..300).map(|_| if rng.below(5) == 0 { &None } else { rng.pick(&models) }).collect();
    let expected: Vec<_> = items.iter().map(|a| affine(a)).collect();
    for_each_backend(|_| {
        let points: Vec<_> = items.iter().map(|a| forms(a)[1]).collect();
        for range in batches::ranges(points.len(), &[64, 128, 256]) {
            batches::assert_each(Point::to_affine_batch(&points[range.clone()]), &expected[range.clone()]);
            batches::assert_each(Point::to_affine_batch_vartime(&points[range.clone()]), &expected[range]);
        }
    });
}
