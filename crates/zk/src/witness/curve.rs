//! The curve's textbook formulas on big integers. They share no arithmetic with the rest of the library.

use num_bigint::BigUint;

/// x and y, or (0, 0) for infinity.
pub type Point = [BigUint; 2];

pub const INFINITY: Point = [BigUint::ZERO; 2];

pub struct Curve {
    pub p: BigUint,
    pub n: BigUint,
    pub g: Point,
}

impl Curve {
    pub fn secp256k1() -> Self {
        let read = |hex: &[u8]| BigUint::parse_bytes(hex, 16).expect("the constant is hex");
        Curve {
            p: read(b"fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f"),
            n: read(b"fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141"),
            g: [
                read(b"79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"),
                read(b"483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8"),
            ],
        }
    }

    /// The slope of the line through two points, if both are finite and it is not vertical.
    pub fn slope(&self, a: &Point, b: &Point) -> Option<BigUint> {
        let (p, [x1, y1], [x2, y2]) = (&self.p, a, b);
        if *a == INFINITY || *b == INFINITY {
            return None;
        }
        let (rise, run) = if a == b { (x1 * x1 * 3u8, y1 * 2u8) } else { (y2 + p - y1, x2 + p - x1) };
        Some(rise * run.modinv(p)? % p)
    }

    pub fn add(&self, a: &Point, b: &Point) -> Point {
        let (p, [x1, y1], [x2, _]) = (&self.p, a, b);
        match self.slope(a, b) {
            Some(slope) => {
                let x = (&slope * &slope + p + p - x1 - x2) % p;
                let y = (slope * (x1 + p - &x) + p - y1) % p;
                [x, y]
            }
            None if *a == INFINITY => b.clone(),
            None if *b == INFINITY => a.clone(),
            None => INFINITY,
        }
    }

    pub fn mul(&self, k: &BigUint, point: &Point) -> Point {
        (0..k.bits()).rev().fold(INFINITY, |sum, bit| {
            let twice = self.add(&sum, &sum);
            if k.bit(bit) { self.add(&twice, point) } else { twice }
        })
    }
}
