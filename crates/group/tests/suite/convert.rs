//! Between the oracles' values and the crate's.

use fastk1_group::{AffinePoint, Point, Scalar};
use fastk1_testkit::{BigUint, libsecp::multiple_of_g, numbers};

pub fn scalar(k: &BigUint) -> Scalar {
    Scalar::from_bytes(&numbers::to_bytes(k)).unwrap()
}

/// k·G, as libsecp256k1 computes it.
pub fn point(k: &BigUint) -> AffinePoint {
    AffinePoint::from_sec1(&multiple_of_g(k).unwrap()).unwrap()
}

pub fn encode(point: Point) -> Option<[u8; 65]> {
    point.to_affine().map(|point| point.to_uncompressed())
}
