//! Digits over the Eisenstein integers a + bω, where ω² + ω + 1 = 0.
//!
//! GLV writes a scalar as a + bλ, and ω acts on points as λ does: (x, y) ↦ (βx, y). So the six units ±ωʲ cost
//! almost nothing, and one table entry serves six digits. In radix 8 there are 64 residues: zero, and eleven
//! orbits under the units. One addition for each three doublings then covers both GLV halves.
//!
//! Write |a + bω| for √(a² − ab + b²). Every digit has |d| ≤ √19, and coordinates within ±5.

use crate::parameters;
use fastk1_base::backend::limbs;
use fastk1_scalar::Scalar;
use fastk1_scalar::backend::split;

/// a + bω.
type Eisenstein = (i8, i8);

/// A table's entries, and the digit for each residue that they cover.
pub struct DigitSet<const N: usize> {
    /// The unit that leads from entry i − 1 to entry i. Entry 0 is 1.
    pub(crate) steps: [Digit; N],
    /// The digit for a + bω at index a + 8b.
    pub by_residue: [Digit; 64],
}

/// The smallest member of every non-zero orbit.
pub const REGULAR: DigitSet<11> = DigitSet::new(
    [(1, 0), (2, 1), (2, 0), (3, 1), (3, 0), (4, 1), (4, 0), (3, -1), (2, -1), (2, -2), (3, -2)],
    63,
);

/// The smallest member of every orbit that 2 does not divide.
pub const SPARSE: DigitSet<8> =
    DigitSet::new([(1, 0), (2, 1), (3, 2), (3, 1), (4, 1), (3, 0), (3, -1), (3, -2)], 48);

/// Zero, or ±ωʲ times a table entry.
///
/// Bits 0 to 3 hold the entry, 4 and 5 the power of ω, 6 the sign, and 7 is set unless the digit is zero. Bits 8
/// and 9 are set where a coordinate is negative, so that subtracting the digit carries into the next one.
#[derive(Clone, Copy, Default)]
pub struct Digit(pub u16);

impl zeroize::DefaultIsZeroes for Digit {}

impl Digit {
    /// How many of its bits are in use.
    pub const BITS: usize = 10;

    /// The table entry.
    #[inline(always)]
    pub const fn entry(self) -> usize {
        (self.0 & 15) as usize
    }

    /// The power of ω.
    #[inline(always)]
    pub const fn rotation(self) -> usize {
        (self.0 >> 4 & 3) as usize
    }

    /// 1 for a minus sign.
    #[inline(always)]
    pub const fn negative(self) -> u64 {
        (self.0 >> 6 & 1) as u64
    }

    /// 1 unless the digit is zero.
    #[inline(always)]
    pub const fn present(self) -> u64 {
        (self.0 >> 7 & 1) as u64
    }

    /// The carries into the next digit.
    #[inline(always)]
    const fn carries(self, [a, b]: [u64; 2]) -> [u64; 2] {
        [a | (self.0 >> 8 & 1) as u64, b | (self.0 >> 9) as u64]
    }

    /// The `unit`th of the six multiples of a table entry, and its value.
    const fn new(entry: usize, (mut a, mut b): Eisenstein, unit: u16) -> (Digit, Eisenstein) {
        let mut turns = 0;
        while turns < unit % 3 {
            (a, b, turns) = (-b, a - b, turns + 1);
        }
        if unit >= 3 {
            (a, b) = (-a, -b);
        }
        let carries = ((a < 0) as u16) << 8 | ((b < 0) as u16) << 9;
        (Digit(entry as u16 | (unit % 3) << 4 | (unit / 3) << 6 | 1 << 7 | carries), (a, b))
    }
}

impl<const N: usize> DigitSet<N> {
    /// Stops the compilation unless each entry is a unit away from the last, and they cover `residues` residues.
    pub(crate) const fn new(entries: [Eisenstein; N], residues: usize) -> Self {
        let mut set = DigitSet { steps: [Digit(0); N], by_residue: [Digit(0); 64] };
        let (mut covered, mut linked, mut i) = (0, 0, 0);
        while i < 6 * N {
            let (entry, unit) = (i / 6, (i % 6) as u16);
            let (digit, (a, b)) = Digit::new(entry, entries[entry], unit);
            let residue = (a & 7 | (b & 7) << 3) as usize;
            if set.by_residue[residue].present() == 0 {
                (set.by_residue[residue], covered) = (digit, covered + 1);
            }
            let (step, (a, b)) = Digit::new(0, (1, 0), unit);
            let last = if entry == 0 { (0, 0) } else { entries[entry - 1] };
            if last.0 + a == entries[entry].0 && last.1 + b == entries[entry].1 {
                (set.steps[entry], linked) = (step, linked + 1);
            }
            i += 1;
        }
        assert!(covered == residues && linked == N);
        set
    }
}

/// What is left of a + bω from some bit upward: the halves' own bits, and a carry into each. No method
/// branches on the scalar, or uses it in an address.
pub struct Remainder {
    halves: [limbs::Limbs; 2],
    carries: [u64; 2],
}

impl Remainder {
    /// The whole of a scalar, split by GLV.
    #[inline(always)]
    pub fn new(k: &Scalar) -> Self {
        let [a, b] = split(k);
        Remainder { halves: [a.0, b.0], carries: [0; 2] }
    }

    /// 60 bits of each half, from `position`.
    #[inline(always)]
    pub fn words(&self, position: usize) -> [u64; 2] {
        [limbs::bits(&self.halves[0], position, 60), limbs::bits(&self.halves[1], position, 60)]
    }

    /// Takes out the digit that `choose` gives for the residue of the words' low three bits and the carries.
    #[inline(always)]
    pub fn take(&mut self, words: [u64; 2], choose: impl Fn(u64) -> Digit) -> Digit {
        let (residue, past) = residue(words, self.carries);
        let digit = choose(residue);
        self.carries = digit.carries(past);
        digit
    }
}

/// The residue of the words' low three bits and the carries, and what those two sums have past it.
#[inline(always)]
const fn residue([a, b]: [u64; 2], carries: [u64; 2]) -> (u64, [u64; 2]) {
    let (a, b) = ((a & 7).wrapping_add(carries[0]), (b & 7).wrapping_add(carries[1]));
    (a & 7 | (b & 7) << 3, [a >> 3, b >> 3])
}

/// The digits dᵢ of `REGULAR` with k = Σ dᵢ·8ⁱ.
///
/// **43 digits suffice.** After 42 of them, what is left is (a + bω)/2^126 less a sum of at most 1/7 of the
/// largest digit. By the bounds of `split`, it has coordinates within ±3 and |·| < 4.2, so its norm is at most 13.
/// Such a number is alone in its residue class among the digits, so the 43rd digit equals it.
pub type RegularDigits = [Digit; 43];

/// Recodes two public scalars side by side, as each digit waits for the last.
#[cfg(feature = "alloc")]
pub fn regular_digits_vartime(scalars: [&Scalar; 2]) -> [RegularDigits; 2] {
    /// `take` for three bits of each half and the two carries. The new carries replace the digit's own.
    const TAKE: &[Digit; 256] = &{
        let (mut table, mut i) = ([Digit(0); 256], 0);
        while i < 256 {
            let (residue, past) = residue([i, i >> 3], [i >> 6 & 1, i >> 7]);
            let digit = parameters::REGULAR.by_residue[residue as usize];
            let [a, b] = digit.carries(past);
            table[i as usize] = Digit(digit.0 & 0xff | (a << 8 | b << 9) as u16);
            i += 1;
        }
        table
    };
    let (rests, mut digits, mut carries) = (scalars.map(Remainder::new), [[Digit(0); 43]; 2], [0; 2]);
    for first in [0, 20, 40] {
        let mut words = [rests[0].words(3 * first), rests[1].words(3 * first)];
        for i in first..43.min(first + 20) {
            for (([a, b], digits), carries) in words.iter_mut().zip(&mut digits).zip(&mut carries) {
                digits[i] = TAKE[usize::from((*a & 7 | (*b & 7) << 3) as u8 | *carries)];
                (*a, *b, *carries) = (*a >> 3, *b >> 3, (digits[i].0 >> 8 << 6) as u8);
            }
        }
    }
    digits
}

/// The digits dᵢ of [`SPARSE`] with k = Σ dᵢ·2ⁱ. About 38 are not zero.
///
/// **129 digits suffice.** From position 126 on, what is left has norm at most 13, as for [`RegularDigits`]. If 2
/// does not divide it, it is the last digit. At position 128 it has |·| < 1.6, so it is 0 or a unit.
pub type SparseDigits = [Digit; 129];

/// Recodes a public scalar, skipping every position where 2 divides what is left.
pub fn sparse_digits_vartime(k: &Scalar) -> SparseDigits {
    let (mut rest, mut digits, mut position) = (Remainder::new(k), [Digit(0); 129], 0);
    while position < digits.len() {
        // With a carry, a run of ones is a run of zeros.
        let [a, b] = rest.words(position);
        let odd = (a ^ rest.carries[0].wrapping_neg()) | (b ^ rest.carries[1].wrapping_neg());
        let run = (odd | 1 << 57).trailing_zeros();
        position += run as usize;
        if run < 57 {
            digits[position] =
                rest.take([a >> run, b >> run], |residue| parameters::SPARSE.by_residue[residue as usize]);
            position += 3;
        }
    }
    digits
}
