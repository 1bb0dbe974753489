//! a·G + Σ k·P. With each P = m·G, libsecp256k1 gives the result as (a + Σ k·m)·G.

use crate::convert::{encode, point, scalar};
use fastk1_group::multi_mul_vartime;
use fastk1_testkit::libsecp::multiple_of_g;
use fastk1_testkit::numbers::{lambda, n};
use fastk1_testkit::{BigUint, Rng, edges, for_each_backend};

/// Checks the sums of the terms (k, m) that `term` makes, with an `a` that is zero, random, or cancels the rest.
fn check(seed: u64, mut term: impl FnMut(&mut Rng, usize) -> [BigUint; 2]) {
    let mut rng = Rng::new(seed);
    let small = (0..=24).chain([100]).flat_map(|size| [size; 3]);
    let mut cases = Vec::new();
    for (i, size) in small.chain([1000, 8200]).enumerate() {
        let terms: Vec<_> = (0..size).map(|i| term(&mut rng, i)).collect();
        let sum = terms.iter().map(|[k, m]| k * m).sum::<BigUint>() % n();
        let a = [BigUint::ZERO, rng.scalar(), (n() - &sum) % n()][i % 3].clone();
        let terms: Vec<_> = terms.iter().map(|[k, m]| (scalar(k), point(m))).collect();
        cases.push((scalar(&a), terms, multiple_of_g(&(a + sum))));
    }
    for_each_backend(|_| {
        for (a, terms, expected) in &cases {
            assert_eq!(encode(multi_mul_vartime(a, terms)), *expected, "{} terms, a = {a:?}", terms.len());
        }
    });
}

/// ±m, ±λm and ±λ²m.
fn orbit(m: BigUint) -> Vec<BigUint> {
    (0..3).map(|turns| &m * lambda().pow(turns) % n()).flat_map(|m| [n() - &m, m]).collect()
}

#[test]
fn random_terms_sum_rightly() {
    check(1, |rng, _| [rng.scalar(), rng.scalar()]);
}

#[test]
fn zero_short_and_edge_scalars_sum_rightly() {
    let edges = edges::scalars();
    let full_half = (BigUint::from(1u8) << 128u32) - 1u8;
    check(2, |rng, _| {
        let choices = [BigUint::ZERO, full_half.clone(), rng.scalar() >> 128, rng.pick(&edges).clone()];
        [rng.pick(&choices).clone(), rng.scalar()]
    });
}

#[test]
fn scalars_that_are_all_zero_leave_the_generators_term() {
    check(3, |_, i| [BigUint::ZERO, (i + 1).into()]);
}

#[test]
fn repeated_opposite_and_lambda_related_points_sum_rightly() {
    let points = [orbit(1u8.into()), orbit(2u8.into())].concat();
    check(4, |rng, _| [rng.scalar(), rng.pick(&points).clone()]);
}

#[test]
fn related_scalars_on_related_points_sum_rightly() {
    let [scalars, points] = [5, 6].map(|seed| orbit(Rng::new(seed).scalar()));
    check(7, |rng, _| [rng.pick(&scalars).clone(), rng.pick(&points).clone()]);
}

#[test]
fn equal_scalars_sum_rightly() {
    let k = Rng::new(8).scalar();
    check(9, |rng, _| [k.clone(), rng.scalar()]);
}

#[test]
fn one_term_repeated_sums_rightly() {
    let term = [10, 11].map(|seed| Rng::new(seed).scalar());
    check(12, |_, _| term.clone());
}

#[test]
fn terms_that_cancel_in_pairs_sum_rightly() {
    let [k, m] = [13, 14].map(|seed| Rng::new(seed).scalar());
    check(15, |_, i| [k.clone(), [m.clone(), n() - &m][i % 2].clone()]);
}
