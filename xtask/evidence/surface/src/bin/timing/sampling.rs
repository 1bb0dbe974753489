//! Takes the times. Only its value tells one class of secret from another: the inputs are made beforehand, the classes
//! come in random order, and each call finds its input at the same address.

use crate::processes;
use crate::welch::{self, Comparison};
use fastk1_testkit::numbers::{from_hex, lambda, n, to_bytes};
use fastk1_testkit::{BigUint, Rng};
use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;
use std::str::FromStr;
use std::time::{Duration, Instant};

/// How long each class is timed for in a try, unless the number of calls is given.
const DURATION: Duration = Duration::from_secs(3);

/// The fewest calls of a class in one process.
const FEWEST: u32 = 64;

/// The inputs that are made before any of them is timed.
const ROUND: usize = 256;

/// How many calls on each side of one give the machine's speed at that moment.
const NEIGHBOURS: usize = 3;

/// A fixed secret.
#[derive(Clone)]
pub struct Secret {
    pub name: String,
    bytes: [u8; 32],
}

impl FromStr for Secret {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let value = match name {
            "1" => BigUint::from(1u8),
            "2" => BigUint::from(2u8),
            "n-1" => n() - 1u8,
            "half" => (n() + 1u8) >> 1,
            "lambda" => lambda(),
            "2^128" => BigUint::from(1u8) << 128,
            "sparse" => from_hex("8000000000000000000001000000000000000000000000100000000000000400"),
            "ordinary" => Rng::new(1).scalar(),
            _ => return Err("no secret has that name; see --help".into()),
        };
        Ok(Secret { name: name.into(), bytes: to_bytes(&value) })
    }
}

pub struct Plan<'a> {
    pub secrets: &'a [Secret],
    /// For each class, in all of a try's processes.
    pub samples: Option<u32>,
}

pub struct Times {
    /// A call's median time, in nanoseconds.
    pub typical: f64,
    /// One for each fixed secret.
    pub comparisons: Vec<Comparison>,
}

impl Plan<'_> {
    /// Compares the time of `run` on each fixed secret with that on random ones, in this process.
    pub fn measure<T: Clone, R>(
        &self,
        mut prepare: impl FnMut(&[u8; 32]) -> T,
        run: impl Fn(&T) -> R,
    ) -> Times {
        let mut rng = Rng::new(RandomState::new().hash_one(()));
        // The last class is the random one.
        let mut classes = vec![Vec::new(); self.secrets.len() + 1];
        let (fewest, duration) = match self.samples {
            Some(samples) => (samples.div_ceil(processes::COUNT), Duration::ZERO),
            None => (FEWEST, DURATION * classes.len() as u32 / processes::COUNT),
        };
        let (mut slot, mut medians, start) = (prepare(&rng.secret()), Vec::new(), Instant::now());
        while start.elapsed() < duration || classes.iter().any(|class| class.len() < fewest as usize) {
            let order = [(); ROUND].map(|()| rng.below(classes.len()));
            let inputs = Vec::from_iter(order.iter().map(|&class| {
                let random = rng.secret();
                prepare(self.secrets.get(class).map_or(&random, |secret| &secret.bytes))
            }));
            let mut times = [0.0; ROUND];
            for (input, time) in inputs.iter().zip(&mut times) {
                slot.clone_from(input);
                *time = time_one(&run, &slot);
            }
            // The machine's speed drifts by more than any small leak. The calls around this one are of any class, so
            // taking their time off treats every class alike.
            for (window, &class) in times.windows(2 * NEIGHBOURS + 1).zip(&order[NEIGHBOURS..]) {
                let mut around = [&window[..NEIGHBOURS], &window[NEIGHBOURS + 1..]].concat();
                classes[class].push(window[NEIGHBOURS] - median(&mut around));
            }
            medians.push(median(&mut times));
        }
        let (random, typical) = (classes.pop().expect("it was put there"), median(&mut medians));
        Times { typical, comparisons: classes.iter().map(|fixed| welch::compare(fixed, &random)).collect() }
    }
}

#[inline(never)]
fn time_one<T, R>(run: &impl Fn(&T) -> R, input: &T) -> f64 {
    let before = Instant::now();
    black_box(run(black_box(input)));
    before.elapsed().as_nanos() as f64
}

fn median(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2].midpoint(values[(values.len() - 1) / 2])
}
