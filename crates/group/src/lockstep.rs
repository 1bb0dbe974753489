//! Many independent affine additions that share one inversion (Montgomery's trick): 5M + 1S each, against
//! 8M + 3S in Jacobian coordinates.

use crate::formulas::Affine;
use crate::normalize::invert_lanes;
use fastk1_field::FieldElement;
use fastk1_field::backend::Field;
use fastk1_field::framed;

/// Two points to add in each lane.
#[derive(Clone, Copy)]
pub struct Pair<F> {
    /// The first point, with y at magnitude 1, and afterwards the sum.
    pub sum: Affine<F>,
    /// The second point.
    pub addend: Affine<F>,
    /// The product of the denominators before this pair's.
    before: F,
}

impl<F: Field> Pair<F> {
    /// A pair of zeros, to be filled.
    #[inline(always)]
    pub fn blank() -> Self {
        let zero = F::splat(&FieldElement::ZERO);
        Pair { sum: Affine { x: zero, y: zero }, addend: Affine { x: zero, y: zero }, before: zero }
    }

    #[inline(always)]
    fn denominator(&self) -> F {
        self.addend.x.sub(&self.sum.x) // 3
    }
}

/// Where the pairs of [`add_in_turns`] come from, and where their sums go. Mark the methods `#[inline(always)]`.
///
/// A y is not needed until after the inversion. To find it only then spares memory, and fills the multiplier's pauses.
pub trait Source<F: Field> {
    /// Sets pair `i` for a turn: its two x, and what [`ys`](Self::ys) needs.
    fn fill(&mut self, turn: usize, i: usize, pair: &mut Pair<F>);

    /// Inverts the product of each lane's denominators.
    fn invert(&mut self, products: &mut [FieldElement]);

    /// The y of the first point, at magnitude 1, and of the second, each unless the pair holds it.
    #[inline(always)]
    fn ys(&self, _turn: usize, _i: usize) -> [Option<F>; 2] {
        [None, None]
    }

    /// Takes the sum.
    #[inline(always)]
    fn take(&mut self, _i: usize, pair: &mut Pair<F>, x: &F, y: &F) {
        pair.sum.assign(x, y);
    }
}

/// Calls `fill` on each pair, and then adds them all. It is constant-time if `invert` is.
///
/// **In every lane the two x must differ**: one zero denominator would spoil that lane of every pair.
#[inline(always)]
pub fn add_pairs<F: Field>(
    pairs: &mut [Pair<F>],
    fill: impl FnMut(usize, &mut Pair<F>),
    invert: fn(&mut [FieldElement]),
) {
    struct Filled<C>(C, fn(&mut [FieldElement]));
    impl<F: Field, C: FnMut(usize, &mut Pair<F>)> Source<F> for Filled<C> {
        #[inline(always)]
        fn fill(&mut self, _: usize, i: usize, pair: &mut Pair<F>) {
            self.0(i, pair)
        }

        fn invert(&mut self, products: &mut [FieldElement]) {
            self.1(products)
        }
    }
    add_in_turns(pairs, 1, &mut Filled(fill, invert))
}

/// [`add_pairs`] for each of several turns, with an inversion for each.
#[inline(always)]
pub fn add_in_turns<F: Field>(pairs: &mut [Pair<F>], turns: usize, source: &mut impl Source<F>) {
    let (Some(last), one) = (pairs.len().checked_sub(1), F::splat(&FieldElement::ONE)) else { return };
    let (mut rest, mut inverse) = (one, one);
    // One pass ends a turn and begins the next, so the passes go to and fro.
    for turn in 0..=turns {
        let (place, mut product) = (|step: usize| if turn % 2 == 0 { step } else { last - step }, one);
        for step in 0..=last {
            let i = place(step);
            if turn > 0 {
                // The steps toward the next inverse lie between the chord's own, so that no product waits for the last.
                framed!({
                    let [p_y, q_y] = &source.ys(turn - 1, i);
                    let p_y = p_y.as_ref().unwrap_or(&pairs[i].sum.y);
                    let q_y = q_y.as_ref().unwrap_or(&pairs[i].addend.y);
                    let (p_x, q_x) = (&pairs[i].sum.x, &pairs[i].addend.x);
                    let slope = q_y.sub(p_y).mul(&inverse); // 4·1
                    rest.assign(&rest.mul(&pairs[i].denominator())); // 1·3
                    let x = slope.square_sub(&p_x.add(q_x));
                    inverse.assign_mul(&rest, &pairs[place(last.min(step + 1))].before);
                    let y = slope.mul_sub(&p_x.sub(&x), p_y); // 1·3
                    source.take(i, &mut pairs[i], &x, &y);
                })
            }
            if turn < turns {
                source.fill(turn, i, &mut pairs[i]);
                pairs[i].before.assign(&product);
                product.assign_mul(&pairs[i].before, &pairs[i].denominator());
            }
        }
        if turn < turns {
            rest = invert_lanes(&product, |products| source.invert(products));
            inverse = rest.mul(&pairs[place(last)].before);
        }
    }
}
