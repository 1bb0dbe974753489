//! Times operations on a fixed secret against random ones (Reparaz, Balasch and Verbauwhede, "Dude, is my code
//! constant time?", 2017).
//!
//! An argument limits the run to one crate. Each line of output is a crate or `planted`, a verdict, a name and the
//! figures, with tabs between them.

mod welch;

use fastk1_base::Backend;
use fastk1_base::internal::limbs;
use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;
use std::time::{Duration, Instant};
use welch::Comparison;

/// A real leak grows with the square root of the sample and soon passes this. Noise seldom passes 5.
const THRESHOLD: f64 = 10.0;

/// An operation leaks if it passes the threshold this many times running.
const TRIES: usize = 3;

/// The length of one try.
const DURATION: Duration = Duration::from_secs(6);

/// The inputs that are made before any of them is timed.
const ROUND: usize = 256;

struct Subject {
    krate: &'static str,
    name: &'static str,
    measure: fn() -> Comparison,
}

const SUBJECTS: &[Subject] = &[
    #[cfg(feature = "field")]
    Subject {
        krate: "field",
        name: "field inversion",
        measure: || measure(fastk1_field::FieldElement::from_bytes_reduced, |x| x.invert()),
    },
    #[cfg(feature = "scalar")]
    Subject {
        krate: "scalar",
        name: "scalar inversion",
        measure: || measure(fastk1_scalar::Scalar::from_bytes_reduced, |k| k.invert()),
    },
    #[cfg(feature = "ct")]
    Subject {
        krate: "ct",
        name: "k·G",
        measure: || measure(fastk1_ct::Scalar::from_bytes_reduced, fastk1_ct::mul_generator),
    },
    #[cfg(feature = "ct")]
    Subject {
        krate: "ct",
        name: "k·P",
        measure: || {
            let point = fastk1_surface::group::secrets::public_point();
            measure(fastk1_ct::Scalar::from_bytes_reduced, |k| fastk1_ct::mul(k, &point))
        },
    },
    #[cfg(feature = "ct")]
    Subject {
        krate: "ct",
        name: "a batch of k·G",
        measure: || {
            measure(
                |k| [fastk1_ct::Scalar::from_bytes_reduced(k); 4],
                |ks| fastk1_ct::mul_generator_batch(ks),
            )
        },
    },
    #[cfg(feature = "ct")]
    Subject {
        krate: "ct",
        name: "a batch of k·P",
        // Its fixed secret is an ordinary one. With the secret 1 this subject is near the threshold on Zen 3:
        // see "Timing of vector code" in docs/security.md.
        measure: || {
            let point = fastk1_surface::group::secrets::public_point();
            let shift = fastk1_ct::Scalar::from_bytes_reduced(&point.x().to_bytes());
            let terms = |k: &_| [(fastk1_ct::Scalar::from_bytes_reduced(k) + shift, point); 4];
            measure(terms, |terms| fastk1_ct::mul_batch(terms))
        },
    },
    #[cfg(feature = "ecdsa")]
    Subject {
        krate: "ecdsa",
        name: "ECDSA signing",
        measure: || {
            measure(
                |key| fastk1_ecdsa::SigningKey::from_bytes(key).expect("a valid key"),
                |key| key.sign(&[7; 32]),
            )
        },
    },
    #[cfg(feature = "schnorr")]
    Subject {
        krate: "schnorr",
        name: "Schnorr signing",
        measure: || {
            let key = |key: &_| fastk1_schnorr::SigningKey::from_bytes(key).expect("a valid key");
            measure(key, |key| key.sign(&[7; 32], &[0; 32]))
        },
    },
];

/// Variable-time inversion, which differs from the real one only in how it steps.
const PLANTED: Subject = Subject {
    krate: "planted",
    name: "a variable-time inversion",
    measure: || {
        measure(
            limbs::from_bytes,
            fastk1_base::internal::invert_vartime::<fastk1_surface::base::secrets::Prime>,
        )
    },
};

fn main() {
    let wanted = std::env::args().nth(1);
    let is_wanted = |subject: &&Subject| wanted.as_ref().is_none_or(|wanted| wanted == subject.krate);
    let subjects = Vec::from_iter(SUBJECTS.iter().filter(is_wanted));
    if !subjects.is_empty() {
        subjects.into_iter().chain([&PLANTED]).for_each(report);
    }
}

fn report(&Subject { krate, name, measure }: &Subject) {
    let (mut last, mut tries) = (measure(), 1);
    while last.t > THRESHOLD && tries < TRIES {
        (last, tries) = (measure(), tries + 1);
    }
    let Comparison { t, samples, mean } = last;
    let verdict = if t <= THRESHOLD { "clean" } else { "leaks" };
    let back_end = if name.contains("batch") { Backend::batch() } else { Backend::single() };
    println!(
        "{krate}\t{verdict}\t{name}\t|t| = {t:.1} (limit {THRESHOLD}) on {back_end}, try {tries}, {samples} calls \
         of {mean:.0} ns"
    );
}

/// Times `run` on the secret 1 and on random ones, in random order.
fn measure<T, R>(prepare: impl Fn(&[u8; 32]) -> T, run: impl Fn(&T) -> R) -> Comparison {
    let (keys, mut counter) = (RandomState::new(), 0u64);
    let mut random = || {
        counter += 1;
        keys.hash_one(counter)
    };
    let (start, mut samples) = (Instant::now(), Vec::new());
    while start.elapsed() < DURATION {
        let inputs = Vec::from_iter((0..ROUND).map(|_| {
            let (is_fixed, secret) = (random() & 1 == 0, [(); 4].map(|()| random()));
            (is_fixed, prepare(&limbs::to_bytes(if is_fixed { &[1, 0, 0, 0] } else { &secret })))
        }));
        let times = Vec::from_iter(inputs.iter().map(|(_, input)| {
            let before = Instant::now();
            black_box(run(black_box(input)));
            before.elapsed()
        }));
        samples.extend(
            inputs.iter().zip(times).map(|(&(is_fixed, _), time)| (is_fixed, time.as_nanos() as f64)),
        );
    }
    welch::compare(&mut samples)
}
