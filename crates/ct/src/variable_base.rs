//! k·P by Horner's rule on 43 Eisenstein digits: three doublings and one addition for each.
//!
//! `digits` proves that no addition is exceptional. A zero digit, and the zeros that lead a short scalar,
//! are handled by masks.

use crate::digits::regular_digits;
use crate::factor;
use fastk1_base::Backend;
use fastk1_base::backend::{Depth, Mask, guard};
use fastk1_field::FieldElement;
use fastk1_field::backend::{Field, Kernel, Lanes, MAX_LANES, Spread, Unit, run_across, run_single};
use fastk1_field::framed;
use fastk1_group::backend::{
    Across, AcrossMultiples, Affine, B, BETA, Digit, Jacobian, Multiples, REGULAR, RegularDigits,
    affine_unchecked,
};
use fastk1_group::{AffinePoint, Point, Scalar};
use zeroize::Zeroizing;

/// The digit of each lane's scalar at one position.
#[derive(Clone, Copy, Default)]
pub struct LaneDigits {
    entries: [u32; MAX_LANES],
    /// The lanes whose x is multiplied by β, and by β².
    turned: [u32; 2],
    negative: u32,
    present: u32,
}

impl LaneDigits {
    #[inline(always)]
    pub fn new<F: Field>(digit: impl Fn(usize) -> Digit) -> Self {
        let mut all = Self::default();
        for lane in 0..F::LANES {
            all.entries[lane] = digit(lane).entry() as u32;
            all.turned[0] |= (digit(lane).rotation() as u32 & 1) << lane;
            all.turned[1] |= (digit(lane).rotation() as u32 >> 1) << lane;
            all.negative |= (digit(lane).negative() as u32) << lane;
            all.present |= (digit(lane).present() as u32) << lane;
        }
        all
    }

    /// Each lane's digit times its point. Reads the whole table.
    ///
    /// A lane that needs no turn drops a product by β. A product by 1 would show in the time of AVX2 code.
    #[inline(always)]
    fn select<F: Field, const N: usize>(&self, table: &Multiples<F, N>, betas: &[F; 2]) -> Affine<F> {
        framed!({
            let (entry, [once, twice]) = (|lane| self.entries[lane], self.turned.map(Lanes));
            let x = F::choose(&table.x, entry);
            // No lane has both. The compiler would see an `or` of two bits of one digit as a comparison.
            let x = F::select(once ^ twice, &x.mul(&F::select(twice, &betas[1], &betas[0])), &x);
            Affine { x, y: F::choose(&table.y, entry).negate_in(Lanes(self.negative)) }
        })
    }
}

/// The digits of a scalar.
pub const DIGITS: usize = size_of::<RegularDigits>() / size_of::<Digit>();

/// Each lane's scalar times its point, with the table's Z multiplied by a `z` that may be random.
#[inline(always)]
pub fn ladder<F: Field>(
    digits: impl Fn(usize) -> LaneDigits,
    point: &Affine<F>,
    z: Option<&FieldElement>,
) -> Jacobian<F> {
    // The scaled point is affine on the isomorphic curve of that Z.
    let mut point = *point;
    if let Some(z) = z {
        point = point.scale(&F::splat(z));
    }
    let mut table = Multiples::blank();
    table.fill(&point, &REGULAR);
    if let Some(z) = z {
        table.z = table.z.mul(&F::splat(z));
    }
    let betas = [F::splat(&BETA[1]), F::splat(&BETA[2])];
    let top = digits(DIGITS - 1);
    let (mut sum, mut empty) = (Jacobian::from_affine(&top.select(&table, &betas)), !Lanes(top.present));
    for i in (0..DIGITS - 1).rev() {
        for _ in 0..3 {
            sum.double();
        }
        let digits = digits(i);
        sum.add_term(&digits.select(&table, &betas), !Lanes(digits.present), &mut empty);
    }
    sum.z = F::select(empty, &F::splat(&FieldElement::ZERO), &sum.z.mul(&table.z));
    sum
}

/// k·P, with a blinding's factor for Z, or else with a fresh one.
pub fn single(k: &Scalar, p: &AffinePoint, z: Option<&FieldElement>) -> Point {
    let factor = factor::for_single(k, z);
    let (digits, z) = (Zeroizing::new(regular_digits(k)), factor.as_deref());
    run_across(Single(&digits, p, z)).unwrap_or_else(|| run_single(Single(&digits, p, z)))
}

/// The x of k·P from that of P, as the fraction n/d.
///
/// `n/d` **must** be the x of a point of the curve, or the result would give away bits of k. Its time may depend on n
/// and d.
pub fn x_only(k: &Scalar, n: &FieldElement, d: &FieldElement) -> FieldElement {
    guard(Depth::Ladder, || x_only_unguarded(k, n, d))
}

fn x_only_unguarded(k: &Scalar, n: &FieldElement, d: &FieldElement) -> FieldElement {
    let (digits, z) = (Zeroizing::new(regular_digits(k)), factor::for_single(k, None));
    let x_of = |product: Point, divisor| {
        let [x, _, z] = product.jacobian();
        x * (z.square() * divisor).invert()
    };
    // The formulas across the lanes need a point of the curve itself, and are worth its square root.
    if Backend::single().lanes() > 1
        && let Ok(point) = AffinePoint::from_x_fraction(*n, *d, false)
        && let Some(product) = run_across(Single(&digits, &point, z.as_deref()))
    {
        return x_of(product, FieldElement::ONE);
    }
    // With g = n³ + b·d³, (n·g, g²) is P's image on Y² = X³ + b·(dg)³, under the isomorphism that multiplies x by dg.
    // That is (d²y)², a square other than 0. No Jacobian formula mentions b, so the ladder works there.
    let g = n.square() * *n + FieldElement::from(B) * d.square() * *d;
    x_of(run_single(Single(&digits, &affine_unchecked(*n * g, g.square()), z.as_deref())), *d * g)
}

pub struct Single<'a>(pub &'a RegularDigits, pub &'a AffinePoint, pub Option<&'a FieldElement>);

impl Kernel for Single<'_> {
    type Output = Point;

    #[inline(always)]
    fn run<F: Field>(self) -> Point {
        ladder::<F>(|i| LaneDigits::new::<F>(|_| self.0[i]), &Affine::load(|_| self.1), self.2).to_points()[0]
    }
}

impl Spread for Single<'_> {
    type Output = Point;

    /// The formula could add infinity for a zero digit. Masks do that here too, so that no product has a zero factor.
    #[inline(always)]
    fn run<V: Unit>(self) -> Point {
        let Single(digits, point, z) = self;
        let (mut point, mut table) = (Across::<V::Quad>::from_affine(point), AcrossMultiples::blank());
        if let Some(z) = z {
            point = point.scale(z);
        }
        table.fill(&point, &REGULAR);
        let absent = |digit: Digit| !Lanes(Mask::from_bit(digit.present()).word() as u32);
        let [rest @ .., top] = digits;
        let (mut sum, mut empty) = (table.term(*top), absent(*top));
        for &digit in rest.iter().rev() {
            let term = table.term(digit);
            for _ in 0..3 {
                sum = sum.double();
            }
            sum = Across::select(absent(digit), &sum, &Across::select(empty, &term, &sum.add(&term)));
            empty = empty & absent(digit);
        }
        Across::select(empty, &Across::infinity(), &sum).to_point()
    }
}
