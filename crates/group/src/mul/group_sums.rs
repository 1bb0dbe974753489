//! Sorts public points into groups and sums each group, with all the additions of a round in lockstep.

use crate::formulas::Affine;
use crate::lanes::lane_item;
use crate::lockstep::{Pair, add_pairs};
use crate::{AffinePoint, FieldElement, Point};
use alloc::{vec, vec::Vec};
use fastk1_field::internal::{Field, Kernel, run_batch};

/// Stands for infinity here. No point of the curve has y = 0.
const NONE: AffinePoint = AffinePoint { x: FieldElement::ZERO, y: FieldElement::ZERO };

/// Additions to an inversion: enough to hide its cost, and few enough to stay in the second-level cache.
const ADDITIONS: usize = 512;

/// A point that is to join a group.
#[derive(Clone, Copy)]
pub struct Member {
    pub group: u32,
    /// The point's index, times two, plus one if it is to be negated.
    pub signed_point: u32,
}

/// The number and the sum of each group whose sum is finite.
pub fn group_sums_vartime(
    group_count: usize,
    members: &[Member],
    points: &[AffinePoint],
    mut each: impl FnMut(usize, &AffinePoint),
) {
    // A counting sort.
    let mut ends = vec![0; group_count];
    members.iter().for_each(|member| ends[member.group as usize] += 1);
    let (mut groups, mut start) = (Vec::new(), 0);
    for (number, end) in ends.iter_mut().enumerate() {
        let length = core::mem::replace(end, start);
        if length > 0 {
            groups.push(Group { number, start, length });
        }
        start += length;
    }
    let mut order = vec![0; members.len()];
    for member in members {
        order[ends[member.group as usize]] = member.signed_point;
        ends[member.group as usize] += 1;
    }
    let signed = |&signed: &u32| {
        let AffinePoint { x, y } = points[signed as usize / 2];
        AffinePoint { x, y: y.negate_if(fastk1_base::internal::Mask::from_bit(signed.into())) }
    };
    let mut sorted: Vec<_> = order.iter().map(signed).collect();

    run_batch(Rounds { points: &mut sorted, groups: groups.clone() });
    for group in groups.iter().filter(|group| !is_none(&sorted[group.start])) {
        each(group.number, &sorted[group.start]);
    }
}

fn is_none(point: &AffinePoint) -> bool {
    point.y.limbs().iter().all(|&limb| limb == 0)
}

#[derive(Clone, Copy)]
struct Group {
    number: usize,
    start: usize,
    length: usize,
}

/// Halves every group, round by round, until its sum is its first point.
struct Rounds<'a> {
    points: &'a mut [AffinePoint],
    groups: Vec<Group>,
}

impl Kernel for Rounds<'_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Field>(mut self) {
        let mut pairs = vec![Pair::<F>::blank(); (self.points.len() / 2).min(ADDITIONS).div_ceil(F::LANES)];
        let mut chords = Vec::new();
        while !self.groups.is_empty() {
            self.plan_round(&mut chords);
            for chords in chords.chunks(ADDITIONS) {
                add_chords(self.points, chords, &mut pairs[..chords.len().div_ceil(F::LANES)]);
            }
        }
    }
}

impl Rounds<'_> {
    /// Lists a round's ordinary additions as (to, from), and does its exceptional ones.
    fn plan_round(&mut self, chords: &mut Vec<(usize, usize)>) {
        let (points, mut tangents) = (&mut *self.points, Vec::new());
        chords.clear();
        self.groups.retain_mut(|group| {
            let kept = group.length.div_ceil(2);
            for to in group.start..group.start + group.length / 2 {
                let (p, q) = (&points[to], &points[to + kept]);
                if is_none(p) {
                    points[to] = *q;
                } else if is_none(q) {
                    continue;
                } else if p.x.limbs()[0] != q.x.limbs()[0] || p.x != q.x {
                    chords.push((to, to + kept));
                } else if p.y == q.y {
                    tangents.push(to);
                } else {
                    points[to] = NONE;
                }
            }
            group.length = kept;
            kept > 1
        });
        for tangents in tangents.chunks(ADDITIONS) {
            let doubles: Vec<_> = tangents.iter().map(|&i| Point::from(points[i]).double()).collect();
            for (&i, double) in tangents.iter().zip(Point::to_affine_batch_vartime(&doubles)) {
                points[i] = double.unwrap_or(NONE);
            }
        }
    }
}

#[inline(always)]
fn add_chords<F: Field>(points: &mut [AffinePoint], chords: &[(usize, usize)], pairs: &mut [Pair<F>]) {
    add_pairs(
        pairs,
        #[inline(always)]
        |i, pair| {
            let chords = &chords[i * F::LANES..];
            pair.sum = Affine::load(|lane| &points[lane_item(chords, lane).0]);
            pair.addend = Affine::load(|lane| &points[lane_item(chords, lane).1]);
        },
        FieldElement::invert_batch_vartime,
    );
    for (pair, chords) in pairs.iter().zip(chords.chunks(F::LANES)) {
        pair.sum.x.store(|lane, x| points[lane_item(chords, lane).0].x = x);
        pair.sum.y.store(|lane, y| points[lane_item(chords, lane).0].y = y);
    }
}
