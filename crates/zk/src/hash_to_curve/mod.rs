//! Hashing to the curve, as RFC 9380 defines it. Nobody knows the logarithm of a result, so it can serve as a
//! further generator.
//!
//! `tag` is the domain separation tag, which should name the application, its version and the suite. The time
//! depends only on the lengths of the message and the tag.
//!
//! ```
//! let tag = b"example-v1-with-secp256k1_XMD:SHA-256_SSWU_RO_";
//! let [first, second] = [b"1", b"2"].map(|name| fastk1_zk::hash_to_curve::hash(name, tag));
//! assert_ne!(first?, second?);
//! # Ok::<(), fastk1_zk::Error>(())
//! ```

mod expand;
mod map;

pub use expand::expand_message;

use crate::{Error, constant};
use fastk1_group::{AffinePoint, FieldElement, Point};
use zeroize::Zeroizing;

/// The suite `secp256k1_XMD:SHA-256_SSWU_RO_`, which behaves as a random oracle.
pub fn hash(message: &[u8], tag: &[u8]) -> Result<AffinePoint, Error> {
    sum_of_maps::<2>(message, tag)
}

/// The suite `secp256k1_XMD:SHA-256_SSWU_NU_`. It takes half as long as [`hash`], but its results are not uniform.
pub fn encode(message: &[u8], tag: &[u8]) -> Result<AffinePoint, Error> {
    sum_of_maps::<1>(message, tag)
}

fn sum_of_maps<const COUNT: usize>(message: &[u8], tag: &[u8]) -> Result<AffinePoint, Error> {
    let mut uniform = Zeroizing::new([[0; 48]; COUNT]);
    expand_message(message, tag, uniform.as_flattened_mut())?;
    let sum: Point = uniform.iter().map(|bytes| map::to_curve(&reduce(bytes))).sum();
    sum.to_affine().ok_or(Error::Infinity)
}

/// A big-endian integer modulo p.
fn reduce(bytes: &[u8; 48]) -> FieldElement {
    const TWO_TO_256: FieldElement = constant("1000003d1");
    let mut halves = Zeroizing::new([[0; 32]; 2]);
    halves.as_flattened_mut()[16..].copy_from_slice(bytes);
    FieldElement::from_bytes_reduced(&halves[0]) * TWO_TO_256 + FieldElement::from_bytes_reduced(&halves[1])
}
