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

/// [`windows`] of 8 bits, where each eight limbs lie as their low halves and then their high halves.
pub fn long_windows(generator: &Point) -> Vec<u8> {
    let table = windows(generator, 256, 8);
    let halves =
        |limbs: &[u8], half: usize| Vec::from_iter(limbs.chunks(4).skip(half).step_by(2).flatten().copied());
    table.chunks(64).flat_map(|limbs| [halves(limbs, 0), halves(limbs, 1)]).flatten().collect()
}

/// For each round i, for each odd multiple, for x and then y, for each limb: that limb for window i of each of eight
/// hands, which have `rounds` windows each. `crates/ct/src/dealt.rs` reads it.
pub fn dealt(generator: &Point, rounds: usize, width: usize) -> Vec<u8> {
    let bases = std::iter::successors(Some(generator.clone()), |base| Some(base.doubled(width)));
    let windows = Vec::from_iter(bases.take(8 * rounds).map(|base| base.odd_multiples(width)));
    let mut table = Vec::new();
    for (round, entry) in (0..rounds).flat_map(|round| (0..1 << (width - 1)).map(move |entry| (round, entry)))
    {
        let points = windows.iter().skip(round).step_by(rounds).map(|window| &window[entry]);
        let points = Vec::from_iter(points.map(|point| [limbs(&point.x), limbs(&point.y)]));
        table.extend(
            (0..8).flat_map(|column| points.iter().flat_map(move |point| point.as_flattened()[column])),
        );
    }
    table
}

/// Four little-endian 64-bit limbs, the lowest first.
fn limbs(coordinate: &BigUint) -> [[u8; 8]; 4] {
    let mut digits = coordinate.iter_u64_digits();
    std::array::from_fn(|_| digits.next().unwrap_or(0).to_le_bytes())
}
