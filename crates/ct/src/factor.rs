//! Factors for Z, which change every intermediate value of a multiplication and not its result.

use fastk1_field::FieldElement;
use zeroize::Zeroizing;

/// A digest as a number from 1 to 2^255 − 1, which is therefore not 0 mod p.
pub fn from_digest(digest: [u8; 32]) -> FieldElement {
    let mut bytes = Zeroizing::new(digest);
    (bytes[0], bytes[31]) = (bytes[0] & 0x7f, bytes[31] | 1);
    FieldElement::from_bytes_reduced(&bytes)
}

/// A new factor for each batch in vector lanes, which nobody can predict without the secret `k`.
///
/// The time of AVX2's products depends on their operands, by about one part in 50,000 of a multiplication. Repeating a call
/// would bring that out of the noise, unless each call has other operands.
#[cfg(feature = "alloc")]
pub fn fresh(k: &fastk1_group::Scalar) -> Option<Zeroizing<FieldElement>> {
    use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    (fastk1_base::Backend::batch().lanes() > 1).then(|| {
        // Some targets have no atomic addition. Two threads that take one number do no harm.
        let call = CALLS.load(Relaxed);
        CALLS.store(call.wrapping_add(1), Relaxed);
        // One block of SHA-256.
        let hash = fastk1_hash::Sha256::new().chain(b"fastk1/factor").chain(&call.to_le_bytes());
        Zeroizing::new(from_digest(hash.chain(&*Zeroizing::new(k.to_bytes())).finalize()))
    })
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
    #[cfg(feature = "alloc")]
    fn a_repeated_batch_has_another_z_exactly_if_it_runs_in_lanes() {
        let (k, points) = (fastk1_group::Scalar::from(7), [fastk1_group::AffinePoint::GENERATOR; 8]);
        let batches: [&dyn Fn() -> alloc::vec::Vec<_>; 3] = [
            &|| crate::mul_generator_batch(&[k; 8]),
            &|| crate::mul_batch(&points.map(|point| (k, point))),
            &|| crate::batch::mul_each(&k, &points),
        ];
        for batch in batches {
            // Another thread's call can set the count back.
            let products = [(); 4].map(|()| batch()[0]);
            assert_eq!(products, [crate::mul_generator(&k); 4]);
            let differs = products.iter().any(|it| it.jacobian()[2] != products[0].jacobian()[2]);
            assert_eq!(differs, fastk1_base::Backend::batch().lanes() > 1);
        }
    }
}
