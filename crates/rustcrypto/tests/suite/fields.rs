//! One generic computation gives the same bytes on our fields and on `k256`'s.

use fastk1_rustcrypto::ff::{FromUniformBytes, PrimeField};
use fastk1_rustcrypto::{FieldElement, Scalar};
use fastk1_testkit::{BigUint, Replay, Rng, edges, hex, numbers};
use k256::elliptic_curve::hazmat::FieldArithmetic;

type PeerField = <k256::Secp256k1 as FieldArithmetic>::FieldElement;

pub fn parse<F: PrimeField>(bytes: &[u8; 32]) -> Option<F> {
    let mut repr = F::Repr::default();
    repr.as_mut().copy_from_slice(bytes);
    F::from_repr(repr).into()
}

fn show<F: PrimeField>(value: F) -> String {
    hex::encode(value.to_repr())
}

#[allow(clippy::op_ref, reason = "each form is an implementation of its own")]
fn results<F: PrimeField>(a: &[u8; 32], b: &[u8; 32]) -> Option<Vec<String>> {
    let (a, b) = (parse::<F>(a)?, parse::<F>(b)?);
    let mut assigned = a;
    assigned *= b;
    assigned += &a;
    assigned -= b;
    let values =
        [a + b, a - &b, a * b, -a, a.square(), a.double(), assigned, a.pow([5, 1]), F::from(u64::MAX)];
    let folds =
        [[a, b, a].iter().sum(), [a, b, b].into_iter().product(), F::conditional_select(&a, &b, 1.into())];
    // Either root will do.
    let optional =
        [a.invert(), a.sqrt().map(|root| root.square())].map(|value| value.into_option().map(show));
    let flags = [a.is_odd(), a.is_zero(), a.ct_eq(&b)].map(bool::from);
    Some(values.into_iter().chain(folds).map(show).chain([format!("{optional:?} {flags:?}")]).collect())
}

fn pairs() -> Vec<[[u8; 32]; 2]> {
    let (edges, mut rng) = (Vec::from_iter(edges::integers().iter().map(numbers::to_bytes)), Rng::new(1));
    let mut pairs = Vec::from_iter(edges.iter().map(|&edge| [edge, *rng.pick(&edges)]));
    pairs.extend((0..100).map(|_| [rng.runs(), rng.bytes()]));
    pairs.extend([[[0; 32], [0; 32]], [[0; 32], [1; 32]], [[1; 32], [0; 32]], [[1; 32], [1; 32]]]);
    pairs
}

#[test]
fn parsing_and_arithmetic_equal_the_peers() {
    for [a, b] in pairs() {
        assert_eq!(results::<Scalar>(&a, &b), results::<k256::Scalar>(&a, &b));
        assert_eq!(results::<FieldElement>(&a, &b), results::<PeerField>(&a, &b));
    }
}

#[test]
fn the_constants_equal_the_peers() {
    fn constants<F: PrimeField>() -> String {
        let values = [
            F::ZERO,
            F::ONE,
            F::TWO_INV,
            F::MULTIPLICATIVE_GENERATOR,
            F::ROOT_OF_UNITY,
            F::ROOT_OF_UNITY_INV,
        ];
        let modulus = F::MODULUS.trim_start_matches("0x").to_lowercase();
        format!("{:?}", (values.map(show), show(F::DELTA), modulus, F::NUM_BITS, F::CAPACITY, F::S))
    }
    assert_eq!(constants::<Scalar>(), constants::<k256::Scalar>());
    assert_eq!(constants::<FieldElement>(), constants::<PeerField>());
}

#[test]
fn the_root_of_a_ratio_is_as_the_trait_defines_it() {
    fn check<F: PrimeField>() {
        for (a, b) in pairs().iter().filter_map(|[a, b]| parse::<F>(a).zip(parse::<F>(b))) {
            let (is_square, root) = F::sqrt_ratio(&a, &b);
            match (a == F::ZERO, b == F::ZERO, bool::from(is_square)) {
                (true, _, is_square) => assert!(is_square && root == F::ZERO),
                (false, true, is_square) => assert!(!is_square && root == F::ZERO),
                (false, false, true) => assert_eq!(root.square() * b, a),
                (false, false, false) => assert_eq!(root.square() * b, a * F::ROOT_OF_UNITY),
            }
        }
    }
    check::<Scalar>();
    check::<FieldElement>();
}

#[test]
fn a_random_value_is_64_bytes_reduced() {
    fn check<F: FromUniformBytes<64>>(modulus: BigUint) {
        for halves in pairs() {
            let expected = numbers::to_bytes(&(numbers::from_bytes(halves.as_flattened()) % &modulus));
            assert_eq!(show(F::random(&mut Replay(halves.as_flattened()))), hex::encode(expected));
        }
    }
    check::<Scalar>(numbers::n());
    check::<FieldElement>(numbers::p());
}
