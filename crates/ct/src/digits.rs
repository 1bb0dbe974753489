//! A secret scalar as 43 digits in radix 8 over the Eisenstein integers, and why their ladder needs no complete addition.
//!
//! GLV writes k as a + bλ, which stands for a + bω, where ω² + ω + 1 = 0. Write |a + bω| for √(a² − ab + b²).
//! A digit is zero, or ±ωʲ times one of the eleven entries of `REGULAR`. There is one for each of the 64 residues
//! modulo 8. From the lowest up, the recoding takes the digit that has the residue of what is left, subtracts it, and
//! divides by 8. It rests on three facts from the tiers below:
//!
//! 1. The split has |a + bω| < 0.88·√n (`fastk1-scalar`).
//! 2. An Eisenstein integer that stands for the scalar 0 is 0, or has |·| ≥ √n (the same).
//! 3. Every digit has |d| ≤ √19, and 43 of them leave nothing (`RegularDigits`, in `fastk1-group`).
//!
//! **Horner's rule meets no exceptional addition.** Let A be the value of the digits so far, from the top, and d ≠ 0 the
//! next. A = 0 only while all of them are zero, because |8A| ≥ 8 > |d| for any other A. So for A ≠ 0, none of 8A, 8A + d
//! and 8A − d is 0. And 8A + d is a + bω less its lower digits, over a power of 8, so by 1 and 3 all three have
//! |·| < 0.88·√n + 3·√19 < √n. By 2 none stands for the scalar 0. Hence 8A·P is finite and is not ±d·P, for any P of the
//! group. For a zero digit the ladder goes through the steps of d = 1, for which the same holds.

use fastk1_base::backend::Mask;
use fastk1_group::Scalar;
use fastk1_group::backend::{Digit, REGULAR, RegularDigits, Remainder};

/// Recodes a scalar in constant time.
pub fn regular_digits(k: &Scalar) -> RegularDigits {
    let (mut rest, mut digits) = (Remainder::new(k), [Digit(0); 43]);
    // Twenty digits at a time come from one word of each half.
    for (digits, position) in digits.chunks_mut(20).zip([0, 60, 120]) {
        let mut words = rest.words(position);
        for digit in digits {
            *digit = rest.take(words, select_regular);
            words = [words[0] >> 3, words[1] >> 3];
        }
    }
    digits
}

/// The digit for a secret residue. Each of its bits has a *plane*: a word with that bit of every residue's digit.
#[inline(always)]
fn select_regular(residue: u64) -> Digit {
    const PLANES: [u64; Digit::BITS] = {
        let (mut planes, mut i) = ([0; Digit::BITS], 0);
        while i < 64 * Digit::BITS {
            planes[i / 64] |= (REGULAR.by_residue[i % 64].0 as u64 >> (i / 64) & 1) << (i % 64);
            i += 1;
        }
        planes
    };
    // 2^residue, without a shift by a secret: each bit of the residue rules out half the places.
    const WHERE_CLEAR: [u64; 6] = [!0 / 3, !0 / 5, !0 / 0x11, !0 / 0x101, !0 / 0x1_0001, !0 / 0x1_0000_0001];
    let mut place = !0;
    for (bit, where_clear) in WHERE_CLEAR.iter().enumerate() {
        place &= where_clear ^ Mask::from_bit(residue >> bit).word();
    }
    let mut digit = 0;
    for (bit, plane) in PLANES.iter().enumerate() {
        digit |= Mask::is_zero(!plane & place).word() & 1 << bit;
    }
    Digit(digit as u16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_constant_time_selection_equals_the_table_for_every_residue() {
        for (residue, digit) in (0..).zip(REGULAR.by_residue) {
            assert_eq!(select_regular(residue).0, digit.0, "residue {residue}");
        }
    }
}
