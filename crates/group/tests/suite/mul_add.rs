//! a·G + b·P, single and batched. With P = k·G, libsecp256k1 gives the result as (a + b·k)·G.

use crate::convert::{encode, point, scalar};
use fastk1_group::{mul_add_batch_vartime, mul_add_vartime};
use fastk1_testkit::libsecp::multiple_of_g;
use fastk1_testkit::{BigUint, Rng, batches, edges, exceptional, for_each_backend};

fn check(sums: &[[BigUint; 3]], chunks: &[usize]) {
    let items: Vec<_> = sums.iter().map(|[a, b, k]| (scalar(a), scalar(b), point(k))).collect();
    let expected: Vec<_> = sums.iter().map(|[a, b, k]| multiple_of_g(&(a + b * k))).collect();
    for_each_backend(|_| {
        batches::assert_each(items.iter().map(|(a, b, p)| encode(mul_add_vartime(a, b, p))), &expected);
        for range in batches::ranges(items.len(), chunks) {
            let found = mul_add_batch_vartime(&items[range.clone()]);
            batches::assert_each(found.into_iter().map(encode), &expected[range]);
        }
    });
}

#[test]
fn random_sums_are_right_at_every_awkward_length() {
    let mut rng = Rng::new(1);
    check(&Vec::from_iter((0..300).map(|_| [rng.scalar(), rng.scalar(), rng.scalar()])), &[64, 256]);
}

#[test]
fn every_edge_scalar_is_right_in_both_places() {
    let (edges, mut rng) = (edges::scalars(), Rng::new(2));
    let sums = edges.iter().zip(edges.iter().cycle().skip(edges.len() / 3));
    check(&Vec::from_iter(sums.map(|(a, b)| [a.clone(), b.clone(), rng.scalar()])), &[]);
}

#[test]
fn either_scalar_may_be_zero_in_a_whole_batch() {
    let (edges, mut rng) = (edges::scalars(), Rng::new(3));
    let mut sums: Vec<_> = edges.iter().map(|b| [BigUint::ZERO, b.clone(), rng.scalar()]).collect();
    sums.extend(edges.iter().step_by(8).map(|a| [a.clone(), BigUint::ZERO, rng.scalar()]));
    sums.extend((0..8).map(|_| [BigUint::ZERO, BigUint::ZERO, rng.scalar()]));
    check(&sums, &[]);
}

#[test]
fn exceptional_additions_are_right_and_leave_their_neighbours_alone() {
    check(&exceptional::sums(), &[]);
}

#[test]
fn a_run_of_zeros_of_any_length_is_skipped_exactly() {
    let (one, mut rng) = (BigUint::from(1u8), Rng::new(4));
    let bs = (0..127).flat_map(|bit| [&one << bit, (&one << bit) + 1u8]);
    check(&Vec::from_iter(bs.map(|b| [BigUint::ZERO, b, rng.scalar()])), &[]);
}
