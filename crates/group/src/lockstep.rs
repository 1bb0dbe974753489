//! Many independent affine additions that share one inversion (Montgomery's trick): 5M + 1S each, against
//! 8M + 3S in Jacobian coordinates.

use crate::formulas::Affine;
use crate::normalize::invert_lanes;
use fastk1_field::FieldElement;
use fastk1_field::internal::Field;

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

/// Calls `fill` on each pair in turn, and then adds them all. It is constant-time if `invert` is.
///
/// **In every lane the two x must differ**: one zero denominator would spoil that lane of every pair.
#[inline(always)]
pub fn add_pairs<F: Field>(
    pairs: &mut [Pair<F>],
    mut fill: impl FnMut(usize, &mut Pair<F>),
    invert: fn(&mut [FieldElement]),
) {
    let mut product = F::splat(&FieldElement::ONE);
    for (i, pair) in pairs.iter_mut().enumerate() {
        fill(i, pair);
        pair.before.assign(&product);
        product = pair.before.mul(&pair.denominator());
    }
    let mut rest = invert_lanes(&product, invert);
    for pair in pairs.iter_mut().rev() {
        let inverse = rest.mul(&pair.before);
        rest.assign(&rest.mul(&pair.denominator()));
        pair.sum.add_with_inverse(&pair.addend, &inverse);
    }
}
