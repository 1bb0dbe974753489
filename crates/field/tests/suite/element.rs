//! The canonical element.

use fastk1_field::FieldElement;
use fastk1_testkit::{edges, for_each_backend, numbers::p, residue_suite};

residue_suite!(FieldElement, fastk1_testkit::numbers::p(), edges::field_elements(), "field_mul");

#[test]
fn squares_match_big_integers() {
    let values = values();
    for_each_backend(|_| values.iter().for_each(|a| assert_eq!(integer(residue(a).square()), a * a % p())));
}

#[test]
fn exactly_the_squares_have_a_root_and_it_is_a_square_itself() {
    let p = p();
    let root = |a| {
        let candidate = fastk1_testkit::BigUint::modpow(&a, &((&p + 1u8) >> 2), &p);
        ((candidate.pow(2) % &p == a).then_some(candidate), a)
    };
    let cases: Vec<_> = values().into_iter().map(root).collect();
    for_each_backend(|_| {
        for (root, a) in &cases {
            assert_eq!(residue(a).sqrt().into_option().map(integer), *root, "{a:x}");
        }
    });
}

#[test]
fn inverse_roots_match_big_integers_alone_and_side_by_side() {
    let (values, exponent) = (values(), (p() - 3u8) >> 2);
    let expected: Vec<_> = values.iter().map(|a| a.modpow(&exponent, &p())).collect();
    for_each_backend(|_| {
        for (pair, expected) in values.windows(2).zip(expected.windows(2)) {
            let [a, b] = [residue(&pair[0]), residue(&pair[1])];
            assert_eq!(FieldElement::inverse_sqrts([a]).map(integer), expected[..1]);
            assert_eq!(FieldElement::inverse_sqrts([a, b]).map(integer), expected);
        }
    });
}
