//! Runs an operation on the CPU and through OpenCL, and makes inputs for it.

use fastk1_gpu_abi::{Backend, Engine, Error};
use fastk1_keys::SecretKey;
use fastk1_testkit::batches::{assert_each, ranges};
use fastk1_testkit::{Rng, numbers, opencl};
use std::{fmt::Debug, sync::LazyLock};

/// The CPU's engine, and OpenCL's unless that is reported as absent.
pub fn engines() -> Vec<Engine> {
    static OPENCL: LazyLock<Engine> = LazyLock::new(|| Engine::open(Backend::OpenCl).unwrap());
    [Engine::cpu()].into_iter().chain(opencl::is_present().then(|| OPENCL.clone())).collect()
}

/// The results, on which all engines must agree.
#[track_caller]
pub fn agreed<R: PartialEq + Debug>(work: impl Fn(&Engine) -> Result<Vec<R>, Error>) -> Vec<R> {
    let expected = work(&Engine::cpu()).unwrap();
    for engine in &engines()[1..] {
        assert_each(work(engine).unwrap(), &expected);
    }
    expected
}

/// [`agreed`], and also for parts of the items that end inside a thread's share and around a block of threads.
#[track_caller]
pub fn agreed_at_awkward_sizes<T, R: PartialEq + Debug>(
    items: &[T],
    work: impl Fn(&Engine, &[T]) -> Result<Vec<R>, Error>,
) -> Vec<R> {
    let expected = work(&Engine::cpu(), items).unwrap();
    for engine in &engines()[1..] {
        for range in ranges(items.len(), &[]).into_iter().chain([1..128, 2..131]) {
            assert_each(work(engine, &items[range.clone()]).unwrap(), &expected[range]);
        }
    }
    expected
}

pub fn count_valid(verdicts: &[bool]) -> usize {
    verdicts.iter().filter(|&&valid| valid).count()
}

pub fn secret(rng: &mut Rng) -> SecretKey {
    SecretKey::from_bytes(&rng.secret()).unwrap()
}

/// Flips a bit of the field, or ends it with a number at the edge of a range.
pub fn spoil(rng: &mut Rng, field: &mut [u8]) {
    let edges = [[0; 32], [0xff; 32], numbers::to_bytes(&numbers::n()), numbers::to_bytes(&numbers::p())];
    match field.last_chunk_mut() {
        Some(last) if rng.below(3) == 0 => *last = *rng.pick(&edges),
        _ => rng.flip_bit(field),
    }
}
