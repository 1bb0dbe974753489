//! Known answers on the machine in hand, to catch a faulty compiler, CPU or table before a key is at stake.
//!
//! ```
//! use fastk1::selftest::{self, Level};
//!
//! println!("{}", selftest::run(Level::Smoke)?);
//! # Ok::<(), selftest::Failure>(())
//! ```
//!
//! Each operation runs on seeded inputs, and the hash of its outputs must be the one that libsecp256k1 gives.
//! Batches are tested with the `alloc` feature, and the scan with `bip352`.

mod answers;
#[cfg(feature = "alloc")]
mod batch;
mod inputs;
#[cfg(test)]
mod oracle;
mod single;

use crate::{Backend, hash::Sha256};
use core::fmt;

/// How many cases to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Each operation's paths, briefly enough for a program's start.
    Smoke,
    /// 32 times as many cases, so that batches span several chunks.
    Ci,
    /// 512 times as many cases.
    Stress,
}

/// What passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The cases, summed over operations and back ends.
    pub cases: usize,
    /// Whether each of [`Backend::ALL`] ran.
    ran: [bool; Backend::ALL.len()],
}

impl Report {
    /// The back ends that were tested.
    pub fn backends(&self) -> impl Iterator<Item = Backend> + use<> {
        Backend::ALL.iter().zip(self.ran).filter_map(|(&backend, ran)| ran.then_some(backend))
    }
}

/// The first wrong answer. Do not trust this build on this machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The operation, in words.
    pub operation: &'static str,
    /// The back end that was chosen for it. A batch also makes single calls.
    pub backend: Backend,
}

/// Tests the back ends that the library picks on this CPU.
///
/// With the `force-backend` feature it tests each one that the CPU can run, and then restores the choice. The
/// choice belongs to the process, so other threads may slow down meanwhile, and must not force one themselves.
pub fn run(level: Level) -> Result<Report, Failure> {
    run_tests(answers::TESTS, level)
}

struct Test {
    operation: &'static str,
    is_batch: bool,
    smoke_cases: usize,
    /// Hashes the outputs of that many cases, or gives up on an error that the inputs do not justify.
    compute: fn(usize, &mut Sha256) -> Option<()>,
    /// The hash's fingerprint at each level.
    answers: [u64; 3],
}

impl Test {
    fn cases(&self, level: Level) -> usize {
        self.smoke_cases * [1, 32, 512][level as usize]
    }

    fn backend(&self) -> Backend {
        if self.is_batch { Backend::batch() } else { Backend::single() }
    }

    fn run(&self, level: Level, report: &mut Report) -> Result<(), Failure> {
        let (backend, mut outputs) = (self.backend(), Sha256::new());
        let answer = (self.compute)(self.cases(level), &mut outputs).map(|()| fingerprint(outputs));
        if answer != Some(self.answers[level as usize]) {
            return Err(Failure { operation: self.operation, backend });
        }
        report.cases += self.cases(level);
        report.ran.iter_mut().zip(Backend::ALL).for_each(|(ran, &other)| *ran |= other == backend);
        Ok(())
    }
}

/// A fault does not search for collisions, so 64 bits are enough.
fn fingerprint(outputs: Sha256) -> u64 {
    u64::from_be_bytes(outputs.finalize().as_chunks().0[0])
}

fn run_tests(tests: &[Test], level: Level) -> Result<Report, Failure> {
    let mut report = Report { cases: 0, ran: [false; Backend::ALL.len()] };
    #[cfg(not(feature = "force-backend"))]
    tests.iter().try_for_each(|test| test.run(level, &mut report))?;
    #[cfg(feature = "force-backend")]
    {
        let _restore = Restore::take();
        for &backend in Backend::ALL.iter().filter(|&&backend| Backend::force(Some(backend)).is_ok()) {
            // A vector back end leaves single calls to another, which has its own turn.
            let mut own = tests.iter().filter(|test| test.backend() == backend);
            own.try_for_each(|test| test.run(level, &mut report))?;
        }
    }
    Ok(report)
}

/// The caller's choice of back end, which returns when this is dropped.
#[cfg(feature = "force-backend")]
struct Restore(Option<Backend>);

#[cfg(feature = "force-backend")]
impl Restore {
    /// A forced back end always runs the batches, so it shows as a difference from the automatic choice.
    fn take() -> Self {
        let chosen = Backend::batch();
        let _ = Backend::force(None);
        Self((chosen != Backend::batch()).then_some(chosen))
    }
}

#[cfg(feature = "force-backend")]
impl Drop for Restore {
    fn drop(&mut self) {
        // It was in use, so it is available.
        let _ = Backend::force(self.0);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cases passed on", self.cases)?;
        self.backends()
            .enumerate()
            .try_for_each(|(i, on)| write!(f, "{} {on}", if i == 0 { "" } else { "," }))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} gave a wrong answer on the {} back end", self.operation, self.backend)
    }
}

impl core::error::Error for Failure {}

#[cfg(test)]
mod tests {
    use super::{answers::TESTS, *};
    use fastk1_testkit::{for_each_backend, on_default_dispatch};

    #[test]
    fn every_back_end_in_reach_passes() {
        on_default_dispatch(|| {
            let picked = |backend| TESTS.iter().any(|test| test.backend() == backend);
            let in_reach = |&backend: &Backend| match cfg!(feature = "force-backend") {
                true => backend.is_available() && (cfg!(feature = "alloc") || backend.lanes() == 1),
                false => picked(backend),
            };
            assert!(run(Level::Smoke).unwrap().backends().eq(Backend::ALL.iter().copied().filter(in_reach)));
        });
    }

    #[test]
    fn a_wrong_answer_or_an_error_names_its_operation() {
        on_default_dispatch(|| {
            for test in TESTS {
                let wrong = Test { answers: test.answers.map(|answer| answer ^ 1), ..*test };
                let refusing = Test { compute: |n, out| single::public_key(n, out).and(None), ..*test };
                for faulty in [wrong, refusing] {
                    let failure = run_tests(&[Test { ..TESTS[0] }, faulty], Level::Smoke).unwrap_err();
                    assert_eq!(failure.operation, test.operation);
                }
            }
        });
    }

    #[test]
    fn a_fault_of_one_back_end_names_that_back_end() {
        let compute = |n, out: &mut _| single::public_key(n, out).filter(|()| Backend::single() != FAULTY);
        const FAULTY: Backend = Backend::Portable32;
        for_each_backend(|forced| {
            let is_reached = cfg!(feature = "force-backend") || forced == FAULTY;
            let outcome = run_tests(&[Test { compute, ..TESTS[0] }], Level::Smoke);
            assert_eq!(outcome.err().map(|failure| failure.backend), is_reached.then_some(FAULTY));
        });
    }

    #[test]
    fn the_callers_choice_of_back_end_survives_a_pass_and_a_failure() {
        let assert_survives = || {
            let before = (Backend::single(), Backend::batch());
            for answers in [TESTS[0].answers, [0; 3]] {
                let _ = run_tests(&[Test { answers, ..TESTS[0] }], Level::Smoke);
                assert_eq!((Backend::single(), Backend::batch()), before);
            }
        };
        on_default_dispatch(assert_survives);
        for_each_backend(|_| assert_survives());
    }
}
