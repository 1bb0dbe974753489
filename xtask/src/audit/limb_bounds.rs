//! No limb overflows, and no carry is lost.
//!
//! The 9×29 representation leaves room in its limbs, so its shipped formulas are run on intervals. The 4×64
//! one has no room to overflow into, only carries, so it is run on operands built to reach each of them.

use super::{
    cargo_tests,
    check::{Finding, Scope},
};
use anyhow::Result;

struct Row {
    name: &'static str,
    /// The crates whose arithmetic this is.
    crates: &'static [&'static str],
    selection: &'static str,
    tests: &'static [&'static str],
}

const ROWS: [Row; 2] = [
    Row {
        name: "9×29 limbs, on intervals",
        crates: &["field"],
        selection: "--package fastk1-field --lib",
        tests: &[
            "bounds::loads_and_stores_keep_the_bounds",
            "bounds::linear_operations_keep_the_bounds",
            "bounds::products_keep_the_bounds",
            "bounds::the_intervals_catch",
            "bounds::",
        ],
    },
    Row {
        name: "4×64 carry chains",
        crates: &["base", "field", "scalar"],
        selection: "--package fastk1-base --test suite",
        tests: &[
            "arith::limb_operations_are_exact_on_every_combination_of_extreme_limbs",
            "arith::sums_and_differences_fold_a_second_carry",
            "arith::top_fold_carries_twice",
            "arith::",
        ],
    },
];

pub fn check(scope: &Scope) -> Result<Vec<Finding>> {
    let rows = ROWS.iter().filter(|row| row.crates.iter().any(|folder| scope.includes(folder)));
    let run = |row: &Row| cargo_tests::run(row.selection, row.tests).map(|passed| passed.outcome());
    Ok(rows.map(|row| Finding::of(row.name, run(row))).collect())
}
