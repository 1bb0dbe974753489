//! Each batch call works in bounded memory. A counting allocator needs `unsafe`, so this test is outside `crates/`.
//!
//! The allocator counts for the whole process, so the file holds one test.

#![allow(unsafe_code)]

use fastk1::keys::{PublicKey, SecretKey, XOnlyPublicKey};
use fastk1::{bip352, ct, ecdsa, group, schnorr};
use fastk1_testkit::Rng;
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const ITEMS: usize = 40_000;
const LIMIT: usize = 8_000_000;

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(LIVE.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        // SAFETY: the caller meets the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the pointer came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Asserts that the heap's peak during a call, beyond what was there before and the output, is under the limit.
fn bounded<T>(name: &str, call: impl FnOnce() -> Vec<T>) -> Vec<T> {
    let before = LIVE.load(Relaxed);
    PEAK.store(before, Relaxed);
    let output = call();
    let extra = PEAK.load(Relaxed) - before - size_of_val(&output[..]);
    println!("{extra:>9} bytes: {name}");
    assert!(extra < LIMIT * rayon::current_num_threads(), "{name} takes {extra} bytes");
    output
}

macro_rules! bounded {
    ($call:expr) => {
        bounded(stringify!($call), || $call)
    };
}

fn items<T>(item: impl FnMut(usize) -> T) -> Vec<T> {
    (0..ITEMS).map(item).collect()
}

#[test]
fn no_batch_takes_8_mb_a_thread_beyond_its_input_and_output() {
    for threads in [1, 2] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(every_batch);
    }
}

fn every_batch() {
    let mut rng = Rng::new(1);
    let secrets = items(|_| SecretKey::from_bytes(&rng.secret()).unwrap());
    let keys = bounded!(SecretKey::public_key_batch(&secrets));
    let (encodings, xs) = (items(|i| keys[i].to_bytes()), items(|i| keys[i].x_only().0.to_bytes()));
    bounded!(PublicKey::from_bytes_batch(&encodings));
    bounded!(XOnlyPublicKey::from_bytes_batch(&xs));

    let scalars = items(|i| *secrets[i].as_scalar());
    let terms = items(|i| (scalars[i], *keys[i].as_point()));
    let blinding = ct::Blinding::new(&rng.bytes());
    let points = bounded!(ct::mul_generator_batch(&scalars));
    bounded!(ct::mul_batch(&terms));
    bounded!(blinding.mul_generator_batch(&scalars));
    bounded!(blinding.mul_batch(&terms));

    let (sums, lifts) = (items(|i| (scalars[i], scalars[i], terms[i].1)), items(|i| (terms[i].1.x(), true)));
    bounded!(group::Point::to_affine_batch(&points));
    bounded!(group::Point::to_affine_batch_vartime(&points));
    bounded!(group::AffinePoint::from_sec1_batch(&encodings));
    bounded!(group::AffinePoint::from_x_batch(&lifts));
    bounded!(group::mul_add_batch_vartime(&sums));
    bounded!(vec![group::multi_mul_vartime(&scalars[0], &terms)]);
    // The longest sum that runs in one piece.
    bounded!(vec![group::multi_mul_vartime(&scalars[0], &terms[..8192])]);

    let (key, digest) = (ecdsa::SigningKey::from(secrets[0].clone()), rng.bytes());
    let digests = items(|_| (&key, digest));
    bounded!(ecdsa::sign_batch(&digests, &ecdsa::SignOptions::new()));
    let ((signature, id), key) = (key.sign_recoverable(&digest), key.verifying_key());
    let (checks, recoveries) = (items(|_| (key, digest, signature)), items(|_| (digest, signature, id)));
    assert!(bounded!(ecdsa::verify_batch(&checks)).iter().all(Result::is_ok));
    assert!(bounded!(ecdsa::recover_batch(&recoveries)).iter().all(Result::is_ok));

    let key = schnorr::SigningKey::from(secrets[0].clone());
    let messages = items(|_| (&key, digest, &digest));
    bounded!(schnorr::sign_batch(&messages));
    let (signature, key) = (key.sign(&digest, &rng.bytes()), key.verifying_key());
    let checks = items(|_| (key, digest, signature));
    assert!(bounded!(schnorr::verify_batch(&checks)).iter().all(Result::is_ok));
    assert_eq!(bounded!(vec![schnorr::verify_all(&checks)]), [Ok(())]);

    let mut queue = fastk1::queue::Queue::new();
    checks.iter().for_each(|_| _ = queue.push_schnorr(&key.to_bytes(), &digest, &signature.to_bytes()));
    assert_eq!(bounded!(vec![queue.run().iter().all(Result::is_ok)]), [true]);

    let transactions = items(|i| bip352::EligibleInputs::from_keys(rng.bytes(), vec![encodings[i]]));
    let scanner = bip352::Scanner::new(secrets[0].clone(), keys[1]);
    bounded!(bip352::EligibleInputs::tweak_batch(&transactions));
    bounded!(scanner.first_outputs(&keys));
}
