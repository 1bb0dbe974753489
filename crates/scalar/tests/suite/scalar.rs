//! The canonical scalar.

use fastk1_scalar::Scalar;
use fastk1_testkit::{edges, for_each_backend, numbers::n, residue_suite};

residue_suite!(Scalar, fastk1_testkit::numbers::n(), edges::scalars(), "scalar_mul");

#[test]
fn exactly_the_values_above_half_the_order_are_high() {
    let (values, half) = (values(), n() >> 1);
    for_each_backend(|_| {
        values.iter().for_each(|a| assert_eq!(bool::from(residue(a).is_high()), *a > half, "{a:x}"))
    });
}
