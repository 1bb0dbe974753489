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

/// A new factor for each call on x86-64 or in several `lanes`, which nobody can predict without the secret `k`.
///
/// On Zen 3 a multiplication's time depends on its intermediate values, by about one part in 40,000. Repeating a call would
/// bring that out of the noise, unless each call has other values.
#[inline(always)]
pub fn fresh(k: &Scalar, lanes: usize) -> Option<Zeroizing<FieldElement>> {
    (cfg!(target_arch = "x86_64") || lanes > 1).then(|| next(k))
}

fn next(k: &Scalar) -> Zeroizing<FieldElement> {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    // Some targets have no atomic addition. Two threads that take one number do no harm.
    let call = CALLS.load(Relaxed);
    CALLS.store(call.wrapping_add(1), Relaxed);
    // One block of SHA-256.
    let hash = Sha256::new().chain(b"fastk1/factor").chain(&call.to_le_bytes());
    Zeroizing::new(from_digest(hash.chain(&*Zeroizing::new(k.to_bytes())).finalize()))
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
    fn a_repeated_call_has_another_z_exactly_on_x86_64_or_in_lanes() {
        let (k, g) = (Scalar::from(7), fastk1_group::AffinePoint::GENERATOR);
        let (prepared, lanes) = (crate::PreparedPoint::new(&g), fastk1_base::Backend::batch().lanes());
        let calls: [(usize, &dyn Fn() -> crate::Point); 6] = [
            (1, &|| crate::mul_generator(&k)),
            (1, &|| crate::mul(&k, &g)),
            (1, &|| prepared.mul(&k)),
            (lanes, &|| crate::mul_generator_batch(&[k; 8])[0]),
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
