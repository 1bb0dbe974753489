//! One back end from end to end: known answers, and each method of a batch against portable single calls.

use crate::inputs::{edges, point, scalar};
use fastk1::ct::{AffinePoint, Point, mul, mul_batch, mul_generator, mul_generator_batch};
use fastk1::group::{mul_add_batch_vartime, mul_add_vartime, multi_mul_vartime};
use fastk1::{Backend, selftest};
use fastk1_field::backend::{Field, Kernel, run_batch};

/// Enough for two full vectors of the widest back end, and a part of a third.
const ITEMS: usize = 19;

/// Enough for every back end to add k·G in lockstep, and for the widest ones to read the table of 8-bit windows.
const LONG: usize = 205;

pub fn run(backend: Backend) {
    crate::force(backend);
    let (name, lanes) = run_batch(Identify);
    let register = backend.to_string().replace("ifma", "");
    assert!(name.to_lowercase().contains(&register) && lanes == backend.lanes(), "batches run on {name}");

    let report = selftest::run(selftest::Level::Ci).unwrap_or_else(|failure| panic!("{failure}"));
    assert!(report.backends().any(|tested| tested == backend), "{report}");
    println!(
        "{backend}: {} known answers, and {} results equal portable code's",
        report.cases,
        compare(backend)
    );
}

/// The type on which batches really run.
struct Identify;

impl Kernel for Identify {
    type Output = (&'static str, usize);

    fn run<F: Field>(self) -> Self::Output {
        (std::any::type_name::<F>(), F::LANES)
    }
}

/// Puts each edge scalar, and the sum G − G, in every lane. Returns the count of results.
fn compare(backend: Backend) -> usize {
    let item = |i: usize| match (edges().get(i), i) {
        (Some(&edge), _) => (edge, edge, point(i)),
        (_, 5) => (scalar(i), -scalar(i), AffinePoint::GENERATOR),
        _ => (scalar(i), scalar(ITEMS + i), point(i)),
    };
    crate::force(Backend::Portable32);
    let singles = |(a, b, p)| ((a, b, p), [mul_generator(&b), mul(&b, &p), mul_add_vartime(&a, &b, &p)]);
    let mut cases = Vec::from_iter((0..ITEMS).map(item).map(singles));

    crate::force(backend);
    assert!(cases.iter().all(|(item, expected)| singles(*item).1 == *expected), "a single call differs");
    let mut count = 3 * ITEMS;
    for length in 1..=ITEMS {
        cases.rotate_right(1);
        let (items, expected): (Vec<_>, Vec<_>) = cases[..length].iter().copied().unzip();
        let terms = Vec::from_iter(items.iter().map(|&(_, b, p)| (b, p)));
        let scalars = Vec::from_iter(terms.iter().map(|term| term.0));
        let batches = [mul_generator_batch(&scalars), mul_batch(&terms), mul_add_batch_vartime(&items)];
        for (method, found) in batches.iter().enumerate() {
            assert!(
                found.iter().eq(expected.iter().map(|all| &all[method])),
                "method {method}, {length} items"
            );
        }
        let sum: Point = expected.iter().map(|all| all[1]).sum();
        assert!(multi_mul_vartime(&edges()[0], &terms) == sum, "a sum of {length} terms");
        count += 3 * length + 1;
    }
    let (scalars, expected): (Vec<_>, Vec<_>) =
        cases.iter().cycle().take(LONG).map(|&((_, b, _), expected)| (b, expected[0])).unzip();
    assert!(mul_generator_batch(&scalars) == expected, "a long batch of k·G");
    count + LONG
}
