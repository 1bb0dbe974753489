//! One point across four lanes, so that a single operation fills the vector unit.
//!
//! The coordinates are projective: (X, Y, Z) stands for (X/Z, Y/Z), and Z = 0 for infinity. The formulas are those of
//! Renes, Costello and Batina ("Complete addition formulas for prime order elliptic curves", 2016). They have no
//! exceptions, and each is only two products deep. Unlike those of `formulas` they use the curve's constant b, so the
//! points must be on the curve itself.
//!
//! Brackets list the lanes. The limbs grow further here than magnitudes allow, and the tests in `bounds` prove
//! their own on intervals.

#[cfg(all(test, target_arch = "x86_64"))]
mod bounds;

use crate::eisenstein::{Digit, DigitSet};
use crate::formulas::{BETA, Jacobian};
use crate::parameters::B;
use crate::{AffinePoint, FieldElement, Point};
use fastk1_field::backend::{Factor, Field, Lanes, Multipliers, Quad, Radix52, Unit};
use fastk1_field::framed;

/// The lane of each coordinate, and the one that is left.
const Z: u32 = 0;
const X: u32 = 1;
const Y: u32 = 2;
const SPARE: u32 = 3;

const ONE: &FieldElement = &FieldElement::ONE;

/// A product's limbs are below this times 2^52.
const PRODUCT: u64 = 12;

#[inline(always)]
fn product<Q: Quad>(a: &Factor<Q>, b: &Factor<Q>) -> Radix52<Q> {
    Radix52::products([[a, b]])
}

/// Each lane of a value times a constant.
macro_rules! scaled {
    ($value:expr, $by:expr) => {
        $value.scaled(const { Multipliers::new($by) })
    };
}

/// Any point, as [Z, X, Y, anything].
#[derive(Clone, Copy)]
pub struct Across<Q>(pub Radix52<Q>);

impl<Q: Quad> Across<Q> {
    /// Infinity.
    #[inline(always)]
    pub fn infinity() -> Self {
        Across(Radix52::load(|lane| if lane as u32 == Y { ONE } else { &FieldElement::ZERO }))
    }

    /// The point with Z = 1.
    #[inline(always)]
    pub fn from_affine(p: &AffinePoint) -> Self {
        Across(Radix52::load(|lane| [ONE, &p.x, &p.y, ONE][lane]))
    }

    /// Calls `f` with the finite point in each lane.
    #[inline(always)]
    pub fn for_each_lane<V: Unit<Quad = Q>>(points: &Jacobian<Radix52<V>>, mut f: impl FnMut(Self)) {
        let Jacobian { x, y, z } = points;
        let coordinates = [z.square().mul(z), x.mul(z), *y, *y];
        let mut words = [[[0; _]; 4]; 5];
        for (limb, words) in words.iter_mut().enumerate() {
            for (words, coordinate) in words.iter_mut().zip(&coordinates) {
                *words = coordinate.0[limb].store();
            }
        }
        for four in 0..V::LANES / 4 {
            let mut limbs = [[Q::splat(0); 4]; 5];
            for (limb, words) in limbs.iter_mut().zip(&words) {
                *limb = Q::load(|coordinate| &words[coordinate].as_chunks().0[four]);
            }
            let [l0, l1, l2, l3, l4] = limbs;
            for lane in 0..4 {
                f(Across(Radix52([l0[lane], l1[lane], l2[lane], l3[lane], l4[lane]])));
            }
        }
    }

    /// The Jacobian form, (X·Z, Y·Z², Z).
    #[inline(always)]
    pub fn to_point(&self) -> Point {
        framed!({
            let (p, one) = (self.0.prepared(), Radix52::splat(ONE).prepared());
            let z = p.permute([Z; 4]);
            let once = product(&p, &one.blend(&z, [0, 1, 1, 0])).prepared();
            let coordinates = product(&once, &one.blend(&z, [0, 0, 1, 0])).to_array();
            let [x, y, z] = [X, Y, Z].map(|lane| coordinates[lane as usize]);
            Point { x, y, z }
        })
    }

    /// The same point, with every coordinate times a non-zero factor.
    #[inline(always)]
    pub fn scale(&self, factor: &FieldElement) -> Self {
        Across(product(&self.0.prepared(), &Radix52::splat(factor).prepared()))
    }

    /// The negation of a point that [`from_affine`](Self::from_affine) gave.
    #[inline(always)]
    pub fn negated(&self) -> Self {
        Across(self.0.blend(&self.0.neg(), [0, 0, 1, 0]))
    }

    /// `yes` if all the lanes are set, and `no` if none is.
    #[inline(always)]
    pub fn select(lanes: Lanes, yes: &Self, no: &Self) -> Self {
        Across(Radix52::select(lanes, &yes.0, &no.0))
    }

    /// Twice the point. With w = 3b·Z², it is (2XY·(Y² − 3w), (Y² + w)·(Y² − 3w) + 8Y²·w, 8Y²·YZ).
    #[inline(always)]
    pub fn double(&self) -> Self {
        // 9b as a difference, which takes fewer shifts.
        const UP: u64 = (9 * B + 1).next_power_of_two();
        const DOWN: u64 = UP - 9 * B;
        framed!({
            let p = self.0.prepared();
            let t = product(&p.permute([Y, X, Y, Z]), &p.permute([Z, Y, Y, Z])); // [YZ, XY, Y², Z²]
            let (yy, zz) = (t.permute([2; 4]), t.permute([3; 4]));
            let less =
                scaled!(zz, [0, DOWN, DOWN, 0]).add(&scaled!(zz, [0, UP, UP, 0]).opposite(PRODUCT * UP));
            let left = scaled!(yy, [8, 1, 1, 8]).add(&less); // [8Y², Y² − 3w, Y² − 3w, 8Y²]
            let right = scaled!(t, [1, 2, 1, 0]).add(&scaled!(zz, [0, 0, 3 * B, 3 * B])); // [YZ, 2XY, Y² + w, w]
            let u = product(&left.prepared(), &right.prepared());
            Across(u.blend(&u.add(&u.permute([1, 0, 3, 2])), [0, 0, 1, 0]))
        })
    }

    /// The sum, by a call, which takes a little longer than [`add_inline`](Self::add_inline).
    #[inline(always)]
    pub fn add(&self, other: &Self) -> Self {
        Q::enter(
            #[inline(always)]
            || self.add_inline(other),
        )
    }

    /// The sum. Write XX for X₁X₂, XY for X₁Y₂ + X₂Y₁, and so on. With u = 3·XX, v = 3b·ZX and w = 3b·ZZ, it is
    /// (XY·(YY − w) − v·YZ, v·u + (YY + w)·(YY − w), YZ·(YY + w) + XY·u).
    #[inline(always)]
    pub fn add_inline(&self, other: &Self) -> Self {
        framed!({
            let ([q, q_pairs], [p, p_pairs]) = (other.coordinates_and_pairs(), self.coordinates_and_pairs());
            let t = product(&p, &q); // [ZZ, YY, XX, XX]
            let others = t.add(&t.permute([1, 2, 0, 0])).opposite(2 * PRODUCT);
            let s = product(&p_pairs, &q_pairs).add(&others); // [YZ, XY, ZX, ZX]

            let w = scaled!(t.permute([0; 4]), [3 * B, 3 * B, 0, 0]);
            let w = w.blend(&w.opposite(3 * B * PRODUCT), [0, 1, 0, 0]);
            let b = scaled!(t.permute([1, 1, 2, 3]), [1, 1, 3, 1]).add(&w).prepared(); // [YY + w, YY − w, u, …]
            let a = scaled!(s, [1, 1, 3 * B, 3 * B]);
            let a = a.blend(&a.opposite(3 * B * (3 * PRODUCT + 1)), [0, 0, 0, 1]).prepared(); // [YZ, XY, v, −v]

            let c = a.blend(&b, [1, 0, 0, 0]).permute([1, 3, 0, 2]); // [XY, −v, YY + w, …]
            let d = b.blend(&a, [1, 0, 0, 0]).permute([2, 0, 1, 3]); // [u, YZ, YY − w, …]
            Across(Radix52::products([[&a, &b], [&c, &d]]))
        })
    }

    /// [Z, Y, X, X] and [Z + Y, Y + X, X + Z, X + Z].
    #[inline(always)]
    fn coordinates_and_pairs(&self) -> [Factor<Q>; 2] {
        let p = self.0.permute([Z, Y, X, X]);
        [p.prepared(), p.add(&self.0.permute([Y, X, Z, Z])).prepared()]
    }
}

/// The entries of a digit set times a point, each as [Z, X, Y, βX].
#[derive(Clone, Copy)]
pub struct AcrossMultiples<Q, const N: usize>([Radix52<Q>; N]);

impl<Q: Quad, const N: usize> AcrossMultiples<Q, N> {
    /// Room for [`fill`](Self::fill).
    #[inline(always)]
    pub fn blank() -> Self {
        AcrossMultiples([Radix52([Q::splat(0); 5]); N])
    }

    /// Builds the table. Each entry is the last plus a unit times the point.
    #[inline(always)]
    pub fn fill(&mut self, point: &Across<Q>, set: &DigitSet<N>) {
        Q::enter(
            #[inline(always)]
            || {
                let turn = Radix52::load(|lane| if lane as u32 == SPARE { &BETA[1] } else { ONE }).prepared();
                let mut last = *point;
                for (i, &step) in set.steps.iter().enumerate() {
                    if i > 0 {
                        last = last.add(&times_unit(&self.0[0], step));
                    }
                    self.0[i] = product(&last.0.permute([Z, X, Y, X]).prepared(), &turn);
                }
            },
        )
    }

    /// A digit times the point, or the point itself for zero. Reads the whole table.
    #[inline(always)]
    pub fn term(&self, digit: Digit) -> Across<Q> {
        times_unit(&Radix52::choose(&self.0, |_| digit.entry() as u32), digit)
    }

    /// [`term`](Self::term) for a public digit.
    #[inline(always)]
    pub fn term_vartime(&self, digit: Digit) -> Across<Q> {
        times_unit(&self.0[digit.entry()], digit)
    }
}

/// A table's entry times a digit's unit. Its X becomes X, βX, or β²X = −(X + βX).
#[inline(always)]
fn times_unit<Q: Quad>(entry: &Radix52<Q>, digit: Digit) -> Across<Q> {
    framed!({
        let (once, twice) = (digit.rotation() as u32 & 1, digit.rotation() as u32 >> 1);
        let zero = Radix52([Q::splat(0); 5]);
        let turned = Radix52::select(Lanes((once | twice) << X), &entry.permute([SPARE; 4]), &zero);
        let sum = Radix52::select(Lanes(once << X), &zero, entry).add(&turned);
        Across(Radix52::select(
            Lanes(twice << X | (digit.negative() as u32) << Y),
            &sum.opposite(2 * PRODUCT),
            &sum,
        ))
    })
}
