//! One k·B for a fixed B, with its windows dealt among eight lanes.
//!
//! The places of k (see `OddDigits`) are cut into eight *hands* of 32. Each lane sums the windows of one hand, lowest
//! first, and the eight sums are then added across the lanes by the complete formula. A unit with four lanes takes
//! the hands in two turns.
//!
//! **No addition in a lane is exceptional.** Let H be B times the weight of the hand's first place. Before window i
//! the sum is S·H with 0 < |S| < 2^(W·i), and the term is T·H with 2^(W·i) ≤ |T|. So 0 < |S ± T| < 2^32 < n.

use crate::parameters::{DEALT, DEALT_ENTRIES, DEALT_W as W, ROUNDS};
use fastk1_field::FieldElement;
use fastk1_field::backend::{Field, Radix52, Spread, TableLimbs, Unit, odd_digit};
use fastk1_field::framed;
use fastk1_group::backend::{Across, Affine, Jacobian, OddDigits};
use fastk1_group::{AffinePoint, Point, Scalar};

pub const HANDS: usize = 8;

/// The places in a hand.
const HAND: usize = ROUNDS * W;

/// For each odd multiple, for x and then y, for each limb: that limb for one window of every hand.
type Round = [[[TableLimbs<HANDS>; 4]; 2]; DEALT_ENTRIES];

/// A fixed point's table, which fits the first-level cache.
#[derive(Clone)]
#[repr(align(64))]
pub struct Table([Round; ROUNDS]);

pub static GENERATOR: Table = {
    let strips: &[TableLimbs<HANDS>] = DEALT.as_chunks().0.as_chunks().0;
    Table(*strips.as_chunks().0.as_chunks().0.as_chunks().0.first_chunk().unwrap())
};

#[cfg(feature = "alloc")]
impl Table {
    /// Lays out the odd multiples of each window in turn, the lowest window first.
    pub fn of(points: &[AffinePoint]) -> alloc::boxed::Box<Self> {
        let mut table = alloc::boxed::Box::new(Table([[[[[[0; 8]; _]; _]; _]; _]; _]));
        for (i, point) in points.iter().enumerate() {
            let (window, limbs) = (i / DEALT_ENTRIES, [*point.x().limbs(), *point.y().limbs()]);
            let strips = table.0[window % ROUNDS][i % DEALT_ENTRIES].as_flattened_mut();
            for (strip, limb) in strips.iter_mut().zip(limbs.as_flattened()) {
                strip[window / ROUNDS] = limb.to_le_bytes();
            }
        }
        table
    }
}

/// k·B + offset, from a non-zero Z.
pub struct Dealt<'a> {
    pub table: &'a Table,
    pub k: &'a Scalar,
    pub offset: Option<&'a AffinePoint>,
    pub z: Option<&'a FieldElement>,
}

impl Spread for Dealt<'_> {
    type Output = Point;

    #[inline(always)]
    fn run<V: Unit>(self) -> Point {
        let hands = deal(self.k);
        let (mut sums, mut count) = ([Across::<V::Quad>::infinity(); HANDS], 0);
        for first in (0..HANDS).step_by(V::LANES) {
            Across::for_each_lane(
                &self.sum_hands(first, V::read(&hands[first..])),
                #[inline(always)]
                |sum| (sums[count], count) = (sum, count + 1),
            );
        }
        // A tree, so that each addition can start before the last has ended.
        for i in 0..HANDS - 1 {
            sums[i] = sums[2 * i % HANDS].add(&sums[(2 * i + 1) % HANDS]);
        }
        let sum = &sums[HANDS - 2];
        match self.offset {
            Some(offset) => sum.add(&Across::from_affine(offset)).to_point(),
            None => sum.to_point(),
        }
    }
}

impl Dealt<'_> {
    /// The sums of the hands from `first`, one in each lane.
    #[inline(always)]
    fn sum_hands<V: Unit>(&self, first: usize, places: V) -> Jacobian<Radix52<V>> {
        let mut last = term(&self.table.0[0], first, places);
        let mut sum = term(&self.table.0[1], first, places.shr(W as u32));
        if let Some(factor) = self.z {
            let factor = Radix52::splat(factor);
            (last, sum) = (last.scale(&factor), sum.scale(&factor));
        }
        sum.y = sum.y.reduce();
        let z = last.add_sharing_z(&mut sum);
        let mut sum = Jacobian { x: sum.x, y: sum.y, z };
        if let Some(factor) = self.z {
            sum.z = sum.z.mul(&Radix52::splat(factor));
        }
        for (i, round) in self.table.0.iter().enumerate().skip(2) {
            sum.add_distinct(&term(round, first, places.shr((W * i) as u32)), None);
        }
        sum
    }
}

/// Each hand's places. Inlined, this would be compiled to operations under a mask.
#[inline(never)]
fn deal(k: &Scalar) -> [[u8; 8]; HANDS] {
    let digits = OddDigits::<W>::with_places(k, HANDS * HAND);
    core::array::from_fn(|i| digits.places(i * HAND, HAND).to_le_bytes())
}

/// Each lane's term, for the lowest `W` of its places. Reads every entry.
#[inline(always)]
fn term<V: Unit>(round: &Round, first: usize, places: V) -> Affine<Radix52<V>> {
    framed!({
        let [index, positive] = odd_digit(places, W as u32);
        let mut bits = [index; W];
        for (i, bit) in bits.iter_mut().enumerate().take(W - 1) {
            *bit = index.shr(i as u32).odd_mask();
        }
        let mut words = [[index; 4]; 2];
        for (strip, word) in words.as_flattened_mut().iter_mut().enumerate() {
            let mut options = [index; DEALT_ENTRIES];
            for (option, entry) in options.iter_mut().zip(round) {
                *option = V::read(&entry.as_flattened()[strip][first..]);
            }
            for (level, bit) in bits.iter().enumerate().take(W - 1) {
                for i in 0..DEALT_ENTRIES >> (level + 1) {
                    options[i] = bit.select(options[2 * i + 1], options[2 * i]);
                }
            }
            *word = options[0];
        }
        let (x, y) = (Radix52::from_words(words[0]), Radix52::from_words(words[1]));
        Affine { x, y: Radix52::select_by(positive, &y, &y.neg()) }
    })
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;
    use fastk1_field::backend::Interval;
    use fastk1_testkit::registers::Register;

    /// The lanes' sums then enter the formulas across the lanes, whose own proof starts from limbs below 34·2^52.
    #[test]
    fn no_limb_of_a_hands_sum_overflows_on_intervals() {
        let any = Register([Interval(0, u64::MAX); 4]);
        for z in [None, Some(&FieldElement::ONE)] {
            let sum = Dealt { table: &GENERATOR, k: &Scalar::ONE, offset: None, z }.sum_hands(0, any);
            assert!(
                [sum.x, sum.y, sum.z].iter().flat_map(|value| value.0).all(|limb| limb.0[0].1 >> 57 == 0)
            );
        }
    }
}
