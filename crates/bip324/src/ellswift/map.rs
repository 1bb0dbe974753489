//! The map from two field elements (u, t) to a point's x, and its inverses: BIP-324's `XSwiftEC` and `XSwiftECInv`,
//! after Chávez-Saab, Rodríguez-Henríquez and Tibouchi, "SwiftEC", 2022. Every value here is public.
//!
//! The BIP writes them with c = √−3. Here the cube roots of 1 stand for it: β = (−1 − c)/2 and β² = (−1 + c)/2.

use super::jacobi::is_square_vartime;
use fastk1_field::FieldElement;
use fastk1_group::backend::BETA;

const fn small(value: u64) -> FieldElement {
    FieldElement::from_canonical_limbs([value, 0, 0, 0])
}

fn cube(x: FieldElement) -> FieldElement {
    x.square() * x
}

/// An x coordinate as n/d, with d ≠ 0.
#[derive(Clone, Copy)]
pub struct Fraction {
    pub n: FieldElement,
    pub d: FieldElement,
}

impl Fraction {
    /// d³·y², where y² = x³ + 7. It is never zero, as no point has order 2.
    fn scaled_y_squared(&self) -> FieldElement {
        cube(self.n) + small(7) * cube(self.d)
    }

    fn is_on_curve_vartime(&self) -> bool {
        is_square_vartime(&(self.scaled_y_squared() * self.d))
    }
}

/// The x that (u, t) encodes.
///
/// With g = u³ + 7 and s = t², the candidates are u − (g + s)²/(3su²), then u·(β²s + βg)/(g + s), then the same with
/// β and β² exchanged. An odd number of them are on the curve.
pub fn forward_vartime(u: FieldElement, t: FieldElement) -> Fraction {
    let [u, t] = [u, t].map(|value| if value == FieldElement::ZERO { FieldElement::ONE } else { value });
    let (g, s) = (cube(u) + small(7), t.square());
    let s = if g + s == FieldElement::ZERO { small(4) * s } else { s };
    let d = small(3) * s * u.square();
    let first = Fraction { n: u * d - (g + s).square(), d };
    if first.is_on_curve_vartime() {
        return first;
    }
    let candidate = |i: usize| Fraction { n: u * (BETA[i] * s + BETA[3 - i] * g), d: g + s };
    Some(candidate(2)).filter(Fraction::is_on_curve_vartime).unwrap_or_else(|| candidate(1))
}

/// A t for which (u, t) encodes x, for an x on the curve and u ≠ 0. Each `case` from 0 to 7 gives a different t, or
/// none.
pub fn inverse_vartime(x: FieldElement, u: FieldElement, case: u8) -> Option<FieldElement> {
    // A root is taken only once it is known to exist, and the result with it. An inverse root also does the division.
    // Each √ is the root that is itself a square, as in the BIP; so √(ab) = √a·√b, and √4 = 2.
    let g = cube(u) + small(7);
    let (root_of_s, v) = if case & 2 == 0 {
        // This is not zero: it would make −x − u a point's x, with x's own y².
        let d = x * u - (x + u).square();
        if is_square_vartime(&(small(7) - cube(x + u))) || !is_square_vartime(&(g * d)) {
            return None;
        }
        // s = g/d, so √s = gd/√(gd³).
        let [w] = FieldElement::inverse_sqrts([g * cube(d)]);
        (g * d * w, x)
    } else {
        let s = x - u;
        let rr = -s * (small(4) * g + small(3) * u.square() * s);
        let repeated = case & 1 == 1 && rr == FieldElement::ZERO;
        if s == FieldElement::ZERO || repeated || !is_square_vartime(&s) || !is_square_vartime(&rr) {
            return None;
        }
        // v = (√rr − us)/(2s). With w = 1/√(4s), √s is 2sw, and 1/(2s) is 2w².
        let [w, over_r] = FieldElement::inverse_sqrts([small(4) * s, rr]);
        ((s + s) * w, (rr * over_r - u * s) * (w + w) * w)
    };
    let t = root_of_s * (u * BETA[2 - usize::from(case & 1)] - v);
    Some(if matches!(case & 5, 0 | 5) { t } else { -t })
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use fastk1_testkit::{hex, vectors};

    #[test]
    fn the_inverses_equal_the_bips_vectors_and_map_back() {
        let Some(rows) = vectors::csv("bip324/xswiftec_inv_test_vectors.csv") else { return };
        for row in rows {
            let [u, x] = ["u", "x"].map(|name| FieldElement::from_bytes(&hex::array(&row[name])).unwrap());
            for case in 0..8 {
                let t = inverse_vartime(x, u, case);
                let found = t.map(|t| hex::encode(t.to_bytes())).unwrap_or_default();
                assert_eq!(found, row[&std::format!("case{case}_t")], "case {case} of {row:?}");
                assert!(t.map(|t| forward_vartime(u, t)).is_none_or(|back| back.n == x * back.d));
            }
        }
    }
}
