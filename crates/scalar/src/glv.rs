//! Splits a scalar into two halves of 128 bits (Gallant, Lambert and Vanstone, 2001).
//!
//! λ is a cube root of 1 modulo n. The pairs (a, b) with a + bλ ≡ 0 form a lattice with the short basis
//! (A, −B) and (A + B, A), where A² + AB + B² = n. Subtracting a nearby lattice point from (k, 0) leaves a short
//! pair for the same k.

use crate::half::Half;
use crate::scalar::Scalar;
use fastk1_base::backend::limbs::{self, Limbs};
use fastk1_base::backend::{self as base, Arith, Job};

/// The cube root of 1 for which λ·(x, y) = (βx, y).
pub const LAMBDA: Scalar = Scalar::from_canonical_limbs(limbs::from_hex(
    "5363ad4cc05c30e0a5261c028812645a122e22ea20816678df02967c1b23bd72",
));

const A: Limbs = limbs::from_hex("3086d221a7d46bcde86c90e49284eb15");
const B: Limbs = limbs::from_hex("e4437ed6010e88286f547fa90abfe4c3");
const A_PLUS_B: Limbs = limbs::from_hex("114ca50f7a8e2f3f657c1108d9d44cfd8");
/// 2^384·A/n, rounded.
const A_OVER_N: Limbs = limbs::from_hex("3086d221a7d46bcde86c90e49284eb153daa8a1471e8ca7fe893209a45dbb031");
/// 2^384·B/n, rounded.
const B_OVER_N: Limbs = limbs::from_hex("e4437ed6010e88286f547fa90abfe4c4221208ac9df506c61571b4ae8ac47f71");

/// [a, b] with a + bλ ≡ k, in constant time.
///
/// The pair is x·(A, −B) + y·(A + B, A), with |x| and |y| at most 1/2 + 2^−129. So |a| < 0.64·2^128,
/// |b| < 0.55·2^128, and a² − ab + b² < 0.76·n.
pub fn split(k: &Scalar) -> [Half; 2] {
    struct Split<'a>(&'a Limbs);
    impl Job for Split<'_> {
        type Output = [Half; 2];
        #[inline(always)]
        fn run<W: Arith>(self) -> [Half; 2] {
            let (c1, c2) = (scale::<W>(self.0, &A_OVER_N), scale::<W>(self.0, &B_OVER_N));
            // The results are short, so their low 256 bits are exact.
            let a = W::sub(&W::sub(self.0, &times::<W>(c1, &A)).0, &times::<W>(c2, &A_PLUS_B)).0;
            let b = W::sub(&times::<W>(c1, &B), &times::<W>(c2, &A)).0;
            [Half(a), Half(b)]
        }
    }
    base::run(Split(k.limbs()))
}

/// k·ratio / 2^384, rounded.
#[inline(always)]
fn scale<W: Arith>(k: &Limbs, ratio: &Limbs) -> [u64; 2] {
    let (_, high) = W::mul_wide(k, ratio);
    let (low, carry) = W::adc(high[2], high[1] >> 63, 0);
    [low, high[3].wrapping_add(carry)]
}

/// c·v mod 2^256.
#[inline(always)]
fn times<W: Arith>(c: [u64; 2], v: &Limbs) -> Limbs {
    if W::WIDE {
        let ([r0, r1, r2, r3], _) = W::mul_row(c[0], v);
        let ([r1, r2, r3, _], _) = W::mul_add_row(c[1], v, &[r1, r2, r3, 0]);
        [r0, r1, r2, r3]
    } else {
        // A microcontroller has the whole product in its flash already, and would need another copy of the rows.
        W::mul_wide(&[c[0], c[1], 0, 0], v).0
    }
}
