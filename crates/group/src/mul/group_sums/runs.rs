//! Sums runs of a group's members, one run in each lane. Until a run ends its sum stays in lanes, so an addition
//! loads one point and stores none.

use super::{Line, Member, Work, vectors};
use crate::FieldElement;
use crate::lockstep::{Pair, Source, add_in_turns};
use alloc::vec::Vec;
use fastk1_base::backend::prefetch_vartime;
use fastk1_field::backend::{Field, Lanes};

/// The members in a run.
const LENGTH: usize = 6;

/// With fewer runs, their inversions cost more than they save.
const FEWEST: usize = 256;

type Run = [Member; LENGTH];

impl Work<'_> {
    /// Replaces each run by its sum, or else changes no member, if an addition was exceptional.
    #[inline(always)]
    pub(super) fn sum_runs<F: Field>(&mut self, pairs: &mut [Pair<F>]) -> Option<()> {
        let mut runs = self.runs();
        let count = runs.len();
        let Some(&last) = runs.last().filter(|_| count >= FEWEST) else { return Some(()) };
        // Spare lanes repeat the last run. Their sums go to places that nothing reads.
        runs.resize(count.next_multiple_of(F::LANES), last);
        let all = runs.len() / F::LANES;
        let size = all.div_ceil(all.div_ceil(vectors::<F>())) * F::LANES;
        for (runs, sums) in runs.chunks(size).zip(self.points.sums.chunks_mut(size)) {
            let pairs = &mut pairs[..runs.len() / F::LANES];
            let mut source = Runs { given: self.points.given, runs, is_spoilt: false };
            for (i, pair) in pairs.iter_mut().enumerate() {
                pair.sum.assign(&source.x(i, 0), &source.y::<F>(i, 0).reduce());
            }
            add_in_turns(pairs, LENGTH - 1, &mut source);
            if source.is_spoilt {
                return None;
            }
            for (pair, sums) in pairs.iter().zip(sums.chunks_mut(F::LANES)) {
                pair.sum.x.store(|lane, x| sums[lane].0.x = x);
                pair.sum.y.store(|lane, y| sums[lane].0.y = y);
            }
        }
        self.replace_runs();
        Some(())
    }

    /// The runs, which are taken from the end of each group.
    #[inline]
    fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::with_capacity(self.members.len() / LENGTH);
        for group in &self.groups {
            runs.extend_from_slice(self.members[group.start..][..group.length].as_rchunks().1);
        }
        runs
    }

    #[inline]
    fn replace_runs(&mut self) {
        for group in &mut self.groups {
            let (count, rest) = (group.length / LENGTH, group.length % LENGTH);
            for (member, place) in self.members[group.start + rest..][..count].iter_mut().zip(self.used..) {
                *member = Member::new(self.points.given.len() + place, false);
            }
            (group.length, self.used) = (rest + count, self.used + count);
        }
    }
}

/// Each turn adds the next member of every run.
struct Runs<'a> {
    given: &'a [Line],
    runs: &'a [Run],
    is_spoilt: bool,
}

impl Runs<'_> {
    /// The x of a member of each run in vector `i`.
    #[inline(always)]
    fn x<F: Field>(&self, i: usize, member: usize) -> F {
        let runs = &self.runs[i * F::LANES..][..F::LANES];
        F::load(
            #[inline(always)]
            |lane| &self.given[runs[lane][member].index()].0.x,
        )
    }

    /// Its y, with its sign.
    #[inline(always)]
    fn y<F: Field>(&self, i: usize, member: usize) -> F {
        let runs = &self.runs[i * F::LANES..][..F::LANES];
        let y = F::load(
            #[inline(always)]
            |lane| &self.given[runs[lane][member].index()].0.y,
        );
        y.negate_in(Lanes::from_fn_vartime::<F>(|lane| runs[lane][member].is_negated()))
    }
}

impl<F: Field> Source<F> for Runs<'_> {
    #[inline(always)]
    fn fill(&mut self, turn: usize, i: usize, pair: &mut Pair<F>) {
        let ahead = if turn.is_multiple_of(2) { i + 2 } else { i.saturating_sub(2) };
        for run in self.runs.get(ahead * F::LANES..(ahead + 1) * F::LANES).unwrap_or_default() {
            prefetch_vartime(&self.given[run[turn + 1].index()].0.x.limbs()[0]);
        }
        pair.addend.x.assign(&self.x(i, turn + 1));
    }

    fn invert(&mut self, products: &mut [FieldElement]) {
        self.is_spoilt |= products.contains(&FieldElement::ZERO);
        FieldElement::invert_batch_vartime(products)
    }

    #[inline(always)]
    fn ys(&self, turn: usize, i: usize) -> [Option<F>; 2] {
        [None, Some(self.y(i, turn + 1))]
    }
}
