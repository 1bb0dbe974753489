//! Values at which arithmetic changes its behaviour, and which random inputs never reach.
//!
//! Each list is sorted and free of repeats. [`to_bytes`] gives a value's 32 bytes.

use crate::numbers::{beta, from_hex, lambda, n, p, to_bytes};
use num_bigint::{BigInt, BigUint};
use std::collections::BTreeSet;

/// Edge values below 2²⁵⁶, unreduced ones included: for parsers and reductions.
pub fn integers() -> Vec<BigUint> {
    let limit = BigUint::from(1u8) << 256;
    let bounds = [n(), p(), &limit - 1u8];
    let unreduced = bounds.iter().flat_map(|bound| around(bound, 3)).filter(|value| *value < limit);
    sorted(unreduced.chain(field_elements()).chain(scalars()))
}

/// Edge values in `0..p`.
pub fn field_elements() -> Vec<BigUint> {
    let centres = [p() >> 1, beta(), beta().pow(2) % p(), n(), 0x1_0000_03d1u64.into()];
    residues(&p(), centres.iter().flat_map(|centre| around(centre, 2)))
}

/// Edge values in `0..n`.
pub fn scalars() -> Vec<BigUint> {
    let centres = [n() >> 1, lambda(), lambda().pow(2) % n(), p() - n()];
    let near_centres = centres.iter().flat_map(|centre| around(centre, 3));
    let short_halves = square(3).map(|(x, y)| recombine(x.into(), y.into()));
    residues(&n(), near_centres.chain(short_halves).chain(lattice_corners()))
}

/// The non-zero [`scalars`] as bytes: every one is a valid secret key.
pub fn secrets() -> Vec<[u8; 32]> {
    scalars().iter().map(to_bytes).filter(|bytes| *bytes != [0; 32]).collect()
}

/// Scalars on both sides of the boundary of the GLV lattice's cell, where a split's rounding flips and its
/// halves are longest.
///
/// Rounding each coordinate gives a parallelogram, whose corners and mid-edges are halves of lattice
/// vectors. Taking the least Eisenstein norm gives a hexagon, whose corners are thirds of them.
pub fn lattice_corners() -> Vec<BigUint> {
    let [(x1, y1), (x2, y2)] = lattice_basis();
    let mut corners = Vec::new();
    for parts in [2, 3] {
        for (i, j) in square(1).filter(|&pair| pair != (0, 0)) {
            let (x, y): (BigInt, BigInt) = ((&x1 * i + &x2 * j) / parts, (&y1 * i + &y2 * j) / parts);
            corners.extend(square(1).map(|(dx, dy)| recombine(&x + dx, &y + dy)));
        }
    }
    sorted(corners)
}

/// Two short vectors (x, y) that span the solutions of x + y·λ = 0 mod n.
fn lattice_basis() -> [(BigInt, BigInt); 2] {
    let a = BigInt::from(from_hex("3086d221a7d46bcde86c90e49284eb15"));
    let b = BigInt::from(from_hex("e4437ed6010e88286f547fa90abfe4c3"));
    [(a.clone(), -&b), (&a + b, a)]
}

/// x + y·λ mod n.
fn recombine(x: BigInt, y: BigInt) -> BigUint {
    let n = BigInt::from(n());
    (((x + y * BigInt::from(lambda())) % &n + &n) % n).into_parts().1
}

/// `special`, the small values, each 2ᵏ and 2ᵏ − 1, and the negatives of all those.
fn residues(modulus: &BigUint, special: impl Iterator<Item = BigUint>) -> Vec<BigUint> {
    let small = (0..=32u8).map(BigUint::from);
    let powers = (0..256).map(|k| BigUint::from(1u8) << k).flat_map(|power: BigUint| [&power - 1u8, power]);
    let values = special.chain(small).chain(powers).map(|value| value % modulus);
    sorted(values.flat_map(|value| [(modulus - &value) % modulus, value]))
}

fn around(centre: &BigUint, radius: u8) -> impl Iterator<Item = BigUint> {
    (0..=2 * radius).map(move |offset| centre + offset - radius)
}

fn square(radius: i32) -> impl Iterator<Item = (i32, i32)> {
    (-radius..=radius).flat_map(move |x| (-radius..=radius).map(move |y| (x, y)))
}

fn sorted(values: impl IntoIterator<Item = BigUint>) -> Vec<BigUint> {
    BTreeSet::from_iter(values).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_basis_spans_the_glv_lattice() {
        let [(x1, y1), (x2, y2)] = lattice_basis();
        assert_eq!(&x1 * &y2 - &x2 * &y1, n().into());
        assert_eq!([recombine(x1, y1), recombine(x2, y2)], [BigUint::ZERO; 2]);
    }

    #[test]
    fn each_list_reaches_both_ends_of_its_range() {
        let limit = BigUint::from(1u8) << 256;
        for (values, bound) in [(field_elements(), p()), (scalars(), n()), (integers(), limit)] {
            assert_eq!(values.first(), Some(&BigUint::ZERO));
            assert_eq!(values.last(), Some(&(bound - 1u8)));
        }
        assert!([n(), p(), lambda(), n() >> 1].iter().all(|value| integers().contains(value)));
    }

    #[test]
    fn corners_surround_the_halves_of_lattice_vectors() {
        let (corners, half) = (lattice_corners(), (n() + 1u8) >> 1);
        // A lattice vector is 0 mod n, so a point beside half of one is half of something short.
        for (x, y) in [(1, 0), (0, 1), (1, 1)] {
            assert!(corners.contains(&(recombine(x.into(), y.into()) * &half % n())), "({x}, {y})");
        }
    }
}
