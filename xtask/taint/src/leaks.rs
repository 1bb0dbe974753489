//! Deliberate leaks. Memcheck must report each, or its silence on the operations would mean nothing.

use crate::operations::{key, point, scalar};
use fastk1::group::mul_add_vartime;
use std::hint::black_box;

pub const ALL: &[(&str, fn())] = &[
    ("a variable-time multiplication by a secret", || {
        black_box(mul_add_vartime(&scalar(1), &scalar(2), &point(3)));
    }),
    // These two also show that the taint survives a whole multiplication, single and in lanes.
    ("an address from a shared secret", || {
        let byte = key(1).ecdh_x(&point(2).into()).as_bytes()[31];
        black_box(black_box(&[0u8; 256])[usize::from(byte)]);
    }),
    ("a branch on a batch's result", || {
        let points = fastk1::ct::mul_generator_batch(&[1, 2, 3, 4].map(scalar));
        if points[3].to_affine().is_some_and(|point| point.y().is_odd().into()) {
            black_box(());
        }
    }),
];
