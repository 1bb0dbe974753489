//! Known answers.

use crate::run::{SECRET, run};
use fastk1::Backend;

#[test]
fn the_self_test_runs_on_each_back_end_of_this_cpu() {
    let available = Backend::ALL.iter().filter(|backend| backend.is_available());
    let available = Vec::from_iter(available.map(Backend::to_string)).join(", ");
    let [default, smoke, ci] = ["", "smoke", "ci"].map(|level| {
        let outcome = run(&format!("selftest {level}"));
        let (cases, backends) = outcome.printed().split_once(" cases passed on ").unwrap();
        assert_eq!(backends, available);
        cases.parse::<usize>().unwrap()
    });
    assert_eq!((default, ci), (smoke, 32 * smoke));
}

#[test]
fn an_unknown_level_is_answered_with_the_known_ones() {
    run(&format!("selftest {SECRET}")).assert_fails(2, "must be one of: smoke, ci, stress");
}
