//! Factors for Z, which change every intermediate value of a multiplication and not its result.

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use fastk1_field::FieldElement;
use fastk1_group::Scalar;
use fastk1_hash::Sha256;
use zeroize::Zeroizing;

/// A digest as a number from 1 to 2^255 − 1, which is therefore not 0 mod p.
pub fn from_digest(digest: [u8; 32]) -> FieldElement {
    let mut bytes = Zeroizing::new(digest);
    (bytes[0], bytes[31]) = (bytes[0] & 0x7f, bytes[31] | 1);
    FieldElement::from_bytes_reduced(&bytes)
}

/// Whether each multiplication in this many lanes gets a new factor, which nobody can predict without its secret.
///
/// On Zen 3 a multiplication's time depends on its intermediate values, by about one part in 40,000. Repeating a call would
/// bring that out of the noise, unless each call has other values.
pub const fn varies(lanes: usize) -> bool {
    cfg!(target_arch = "x86_64") || lanes > 1
}

/// The factor of a single call on `k`: a blinding's, if there is one.
#[inline(always)]
pub fn for_single(k: &Scalar, blinding: Option<&FieldElement>) -> Option<Zeroizing<FieldElement>> {
    blinding.map(|z| Zeroizing::new(*z)).or_else(|| varies(1).then(|| next(k)))
}

/// The factor of a batch that starts with `k`.
#[cfg(feature = "alloc")]
#[inline(always)]
pub fn for_batch(k: &Scalar) -> Option<Zeroizing<FieldElement>> {
    varies(fastk1_base::Backend::batch().lanes()).then(|| next(k))
}

/// A count of calls, alone in its cache line. With one count for all threads, every call would wait for that line.
#[repr(align(64))]
struct Count(AtomicUsize);

/// A prime, so that stacks which lie at even distances get different counts.
const COUNTS: usize = 67;

/// The count of the thread that has this address on its stack.
fn count_of(address: usize) -> usize {
    (address >> 16) % COUNTS
}

fn next(k: &Scalar) -> Zeroizing<FieldElement> {
    static CALLS: [Count; COUNTS] = [const { Count(AtomicUsize::new(0)) }; COUNTS];
    let bytes = Zeroizing::new(k.to_bytes());
    let Count(calls) = &CALLS[count_of(bytes.as_ptr().addr())];
    // Some targets have no atomic addition. Two threads that take one number do no harm.
    let call = calls.load(Relaxed);
    calls.store(call.wrapping_add(1), Relaxed);
    // One block of SHA-256.
    let hash = Sha256::new().chain(b"fastk1/factor").chain(&call.to_le_bytes());
    Zeroizing::new(from_digest(hash.chain(&*bytes).finalize()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_digest_gives_zero() {
        let p = {
            let mut bytes = (-FieldElement::ONE).to_bytes();
            bytes[31] += 1;
            bytes
        };
        assert!([[0; 32], p].into_iter().all(|digest| from_digest(digest) != FieldElement::ZERO));
    }

    #[test]
    fn no_count_serves_more_than_three_of_64_threads() {
        // Stacks of musl, macOS, Windows, Rust and glibc, with and without a guard page.
        for size in [128, 512, 1024, 2048, 8192].into_iter().flat_map(|kib| [kib << 10, (kib + 4) << 10]) {
            let mut threads = [0; COUNTS];
            (0..64).for_each(|i| threads[count_of(usize::MAX / 3 - i * size)] += 1);
            assert!(threads.iter().all(|&threads| threads <= 3), "{size}: {threads:?}");
        }
    }

    #[test]
    #[cfg(feature = "alloc")]
    fn a_repeated_call_has_another_z_exactly_on_x86_64_or_in_lanes() {
        fastk1_testkit::for_each_backend(|_| repeat_each_call());
    }

    #[cfg(feature = "alloc")]
    fn repeat_each_call() {
        let (k, g) = (Scalar::from(7), fastk1_group::AffinePoint::GENERATOR);
        let (prepared, lanes) = (crate::PreparedPoint::new(&g), fastk1_base::Backend::batch().lanes());
        let calls: [(usize, &dyn Fn() -> crate::Point); 7] = [
            (1, &|| crate::mul_generator(&k)),
            (1, &|| crate::mul(&k, &g)),
            (1, &|| prepared.mul(&k)),
            (lanes, &|| crate::mul_generator_batch(&[k; 8])[0]),
            (lanes, &|| crate::mul_generator_batch(&[k; 80])[0]),
            (lanes, &|| crate::mul_batch(&[(k, g); 8])[0]),
            (lanes, &|| crate::batch::mul_each(&k, &[g; 8])[0]),
        ];
        for (lanes, call) in calls {
            // Another thread's call can set the count back.
            let products = [(); 4].map(|()| call());
            assert_eq!(products, [crate::mul_generator(&k); 4]);
            let differs = products.iter().any(|it| it.jacobian()[2] != products[0].jacobian()[2]);
            assert_eq!(differs, cfg!(target_arch = "x86_64") || lanes > 1);
        }
    }
}
