//! Sums a·G + b·P that make a ladder add a point to itself or to its negative.
//!
//! With P = k·G for a k that a table also holds, and a close to ±b·k, the two scalars' partial sums agree down to
//! the bit at which a departs from ±b·k. That puts the exception at the start, in the middle or at the end.

use crate::{
    Rng,
    numbers::{lambda, n},
};
use num_bigint::BigUint;

/// Triples (a, b, k), each below n, for the sum a·G + b·(k·G). No k is zero.
///
/// Every third triple is random, so that each lane of a vector has ordinary neighbours at some point.
pub fn sums() -> Vec<[BigUint; 3]> {
    let (n, rng) = (n(), &mut Rng::new(0xe8ce));
    let (int, power) = (|value: u32| BigUint::from(value), |bit: u32| BigUint::from(1u8) << bit);
    let ks = [int(1), &n - 1u8, lambda(), &n - lambda().pow(2) % &n, power(128), &n - power(128)];
    let ks = ks.into_iter().chain([int(2), int(3), int(7), (&n + 1u8) >> 1, rng.scalar()]);
    let mut sums = Vec::new();
    for k in ks {
        let bs = [0, 1, 2, 3, 8].map(int).into_iter().chain([15, 39, 60, 117, 120, 126].map(power));
        for b in bs.chain([&n - 1u8, lambda(), rng.scalar() >> 130, rng.scalar()]) {
            let product = &b * &k % &n;
            let offsets = [int(0), int(1), &n - 2u8, power(39) + 1u8, power(128)];
            let near = offsets.iter().flat_map(|offset| [&product + offset, &n - &product + offset]);
            for a in near.chain([int(0)]) {
                sums.push([a % &n, b.clone(), k.clone()]);
                if sums.len() % 3 == 2 {
                    sums.push([rng.scalar(), rng.scalar(), rng.scalar()]);
                }
            }
        }
    }
    sums
}
