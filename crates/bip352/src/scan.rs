//! From tweaks to the outputs that would pay a wallet.

use crate::Error;
use crate::hashes::output_tweak;
use alloc::vec::Vec;
use fastk1_base::internal::declassify;
use fastk1_ct::internal::{mul_each, mul_generator_plus_batch};
use fastk1_group::{AffinePoint, Point, Scalar};
use fastk1_keys::{PublicKey, SecretKey};
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// Tweaks in memory at once.
const CHUNK: usize = 1024;

/// What a wallet needs to find its payments, and not enough to spend them.
///
/// No branch and no address depends on the scan key or on a shared secret.
#[derive(Clone, Debug)]
pub struct Scanner {
    scan_key: SecretKey,
    spend_key: PublicKey,
}

impl Scanner {
    /// A scanner for the wallet with this secret scan key and this public spend key.
    pub fn new(scan_key: SecretKey, spend_key: PublicKey) -> Self {
        Scanner { scan_key, spend_key }
    }

    /// For each transaction's tweak, the x-only key of the first output (k = 0) that would pay the wallet's
    /// unlabelled address. Batches of some hundreds reach full speed.
    ///
    /// The results link the wallet to its payments, so keep them private.
    pub fn first_outputs(&self, tweaks: &[PublicKey]) -> Vec<Result<[u8; 32], Error>> {
        let mut outputs = Vec::with_capacity(tweaks.len());
        for tweaks in tweaks.chunks(CHUNK) {
            let points: Vec<_> = tweaks.iter().map(|tweak| *tweak.as_point()).collect();
            let secrets = Zeroizing::new(mul_each(self.scan_key.as_scalar(), &points));
            let secrets = SecretPoints(Point::to_affine_batch(&secrets));

            // A row whose hash fails goes on with zero, and gets its error in the end.
            let (mut scalars, start) = (Zeroizing::new(Vec::with_capacity(tweaks.len())), outputs.len());
            for secret in &secrets.0 {
                let t = output_tweak(secret.as_ref().expect("the scan key is not zero"), 0);
                scalars.push(t.unwrap_or(Scalar::ZERO));
                outputs.push(t.map(|_| [0; 32]));
            }
            let keys = Zeroizing::new(mul_generator_plus_batch(&scalars, Some(self.spend_key.as_point())));
            let keys = SecretPoints(Point::to_affine_batch(&keys));
            for (output, key) in outputs[start..].iter_mut().zip(&keys.0) {
                *output = output.and(key.map(|key| declassify(key.x()).to_bytes()).ok_or(Error::KeysCancel));
            }
        }
        outputs
    }
}

impl ZeroizeOnDrop for Scanner {}

/// Points that are wiped when dropped. `Zeroizing` would end by writing a `None` over each, whose unused bytes are
/// copied from the stack, where secrets have just been.
struct SecretPoints(Vec<Option<AffinePoint>>);

impl Drop for SecretPoints {
    fn drop(&mut self) {
        self.0.fill(Some(AffinePoint::GENERATOR));
        zeroize::optimization_barrier(&self.0[..]);
    }
}
