//! The bytes of each kind of table.

use super::curve::Point;
use num_bigint::BigUint;

/// The odd multiples of G and then of 2^128·G, each as x then y. `crates/group/src/mul/generator.rs` reads it.
pub fn odd(generator: &Point, width: usize) -> Vec<u8> {
    let bases = [0, 128].map(|doublings| generator.doubled(doublings));
    let points = bases.iter().flat_map(|base| base.odd_multiples(width));
    points.flat_map(|point| [limbs(&point.x), limbs(&point.y)]).flatten().flatten().collect()
}

/// For each window i, for x and then y, for each limb: that limb of every odd multiple of 2^(width·i)·G.
/// Fewer than four entries are repeated. `crates/ct/src/fixed_base.rs` reads it.
pub fn windows(generator: &Point, bits: usize, width: usize) -> Vec<u8> {
    let (mut table, mut base) = (Vec::new(), generator.clone());
    for _ in 0..bits.div_ceil(width) {
        let entries: Vec<_> =
            base.odd_multiples(width).iter().map(|point| [limbs(&point.x), limbs(&point.y)]).collect();
        for column in 0..8 {
            table.extend(
                entries
                    .iter()
                    .cycle()
                    .take(entries.len().max(4))
                    .flat_map(|entry| entry.as_flattened()[column]),
            );
        }
        base = base.doubled(width);
    }
    table
}

/// Four little-endian 64-bit limbs, the lowest first.
fn limbs(coordinate: &BigUint) -> [[u8; 8]; 4] {
    let mut digits = coordinate.iter_u64_digits();
    std::array::from_fn(|_| digits.next().unwrap_or(0).to_le_bytes())
}
