//! Halves every group, round by round, whatever its points are.

use super::{Member, NONE, Points, Work, vectors};
use crate::lockstep::{Pair, Source, add_in_turns};
use crate::{AffinePoint, FieldElement, Point};
use alloc::vec::Vec;
use fastk1_field::backend::{Field, Lanes};

/// Two members, of which the first is not negated, and the place of their sum among the sums.
type Addition = ([Member; 2], u32);

impl Work<'_> {
    #[inline(always)]
    pub(super) fn halve<F: Field>(&mut self, pairs: &mut [Pair<F>]) {
        let (mut additions, mut chords, mut is_first) = (Vec::new(), Vec::new(), true);
        loop {
            self.plan_round(&mut additions, core::mem::take(&mut is_first));
            if additions.is_empty() {
                return;
            }
            let size = additions.len().div_ceil(additions.len().div_ceil(vectors::<F>() * F::LANES));
            for additions in additions.chunks(size) {
                self.points.sift(additions, &mut chords);
                // Spare lanes repeat the last addition.
                let (Some(&last), count) = (chords.last(), chords.len().div_ceil(F::LANES)) else { continue };
                chords.resize(count * F::LANES, last);
                add_in_turns(&mut pairs[..count], 1, &mut Chords(&mut self.points, &chords));
            }
        }
    }

    /// Lists a round's additions, and makes their sums the members.
    #[inline]
    fn plan_round(&mut self, additions: &mut Vec<Addition>, is_first: bool) {
        let given = self.points.given.len();
        self.groups.retain(|group| group.length > 1);
        additions.resize(self.groups.iter().map(|group| group.length / 2).sum(), ([Member(0); 2], 0));
        let mut additions = additions.iter_mut();
        for group in &mut self.groups {
            let members = &mut self.members[group.start..][..group.length];
            group.length = group.length.div_ceil(2);
            let (kept, others) = members.split_at_mut(group.length);
            for (((&q, p), addition), free) in others.iter().zip(kept).zip(&mut additions).zip(self.used..) {
                // After the first round, the first of each pair is a sum: a member left over is the last.
                let to = if is_first { free } else { p.index() - given };
                // −p + q = −(p − q).
                let sign = p.0 % 2;
                *addition = ([Member(p.0 ^ sign), Member(q.0 ^ sign)], to as u32);
                *p = Member::new(given + to, p.is_negated());
            }
            self.used += if is_first { others.len() } else { 0 };
        }
    }
}

impl Points<'_> {
    /// Copies the additions along a chord to `chords`, and does the others.
    #[cfg_attr(not(any(debug_assertions, feature = "shared-kernels")), inline)]
    fn sift(&mut self, additions: &[Addition], chords: &mut Vec<Addition>) {
        let mut tangents = Vec::new();
        chords.clear();
        for &addition @ ([p, q], to) in additions {
            let [p_word, q_word] = [self.unsigned(p).x.limbs()[0], self.unsigned(q).x.limbs()[0]];
            if p_word != q_word && p_word != 0 && q_word != 0 {
                chords.push(addition);
                continue;
            }
            match (self.finite(p), self.finite(q)) {
                (Some(p), Some(q)) if p.x != q.x => chords.push(addition),
                (Some(p), Some(q)) if p.y == q.y => tangents.push((p, to)),
                (Some(_), Some(_)) => self.sums[to as usize].0 = NONE,
                (p, q) => self.sums[to as usize].0 = p.or(q).unwrap_or(NONE),
            }
        }
        let doubles: Vec<_> = tangents.iter().map(|&(p, _)| Point::from(p).double()).collect();
        for (&(_, to), double) in tangents.iter().zip(Point::to_affine_batch_vartime(&doubles)) {
            self.sums[to as usize].0 = double.unwrap_or(NONE);
        }
    }
}

/// Additions along a chord. Each reads and writes only its own members' places.
struct Chords<'a, 'b>(&'a mut Points<'b>, &'a [Addition]);

impl Chords<'_, '_> {
    /// One coordinate of the first or second member of each addition of vector `i`.
    #[inline(always)]
    fn load<F: Field>(&self, i: usize, side: usize, coordinate: impl Fn(&AffinePoint) -> &FieldElement) -> F {
        let chords = &self.1[i * F::LANES..][..F::LANES];
        F::load(
            #[inline(always)]
            |lane| coordinate(self.0.unsigned(chords[lane].0[side])),
        )
    }
}

impl<F: Field> Source<F> for Chords<'_, '_> {
    #[inline(always)]
    fn fill(&mut self, _: usize, i: usize, pair: &mut Pair<F>) {
        pair.sum.x.assign(&self.load(i, 0, |point| &point.x));
        pair.addend.x.assign(&self.load(i, 1, |point| &point.x));
    }

    fn invert(&mut self, products: &mut [FieldElement]) {
        FieldElement::invert_batch_vartime(products)
    }

    #[inline(always)]
    fn ys(&self, _: usize, i: usize) -> [Option<F>; 2] {
        let chords = &self.1[i * F::LANES..][..F::LANES];
        let negated = Lanes::from_fn_vartime::<F>(|lane| chords[lane].0[1].is_negated());
        [
            Some(self.load(i, 0, |point| &point.y)),
            Some(self.load::<F>(i, 1, |point| &point.y).negate_in(negated)),
        ]
    }

    #[inline(always)]
    fn take(&mut self, i: usize, _: &mut Pair<F>, x: &F, y: &F) {
        let (sums, chords) = (&mut *self.0.sums, &self.1[i * F::LANES..][..F::LANES]);
        x.store(|lane, x| sums[chords[lane].1 as usize].0.x = x);
        y.store(|lane, y| sums[chords[lane].1 as usize].0.y = y);
    }
}
