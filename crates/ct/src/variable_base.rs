//! k·P by Horner's rule on 43 Eisenstein digits: three doublings and one addition for each.
//!
//! `RegularDigits` proves that no addition is exceptional. A zero digit, and the zeros that lead a short scalar,
//! are handled by masks.

use fastk1_base::framed;
use fastk1_base::internal::Mask;
use fastk1_field::FieldElement;
use fastk1_field::internal::{Field, Kernel, Lanes, run_single};
use fastk1_group::internal::{
    Affine, BETA, Digit, Jacobian, Multiples, REGULAR, RegularDigits, regular_digits,
};
use fastk1_group::{AffinePoint, Point, Scalar};
use zeroize::Zeroizing;

/// Each lane's scalar times its point, with the table's Z multiplied by a `z` that may be random.
#[inline(always)]
pub fn ladder<'a, F: Field>(
    digits: impl Fn(usize) -> &'a RegularDigits,
    point: &Affine<F>,
    z: Option<&FieldElement>,
) -> Jacobian<F> {
    let mut table = Multiples::new(point, &REGULAR);
    if let Some(z) = z {
        table.scale(&F::splat(z));
    }
    let betas = [F::splat(&BETA[0]), F::splat(&BETA[1]), F::splat(&BETA[2])];
    let absent = |i: usize| Lanes::from_fn::<F>(|lane| !Mask::from_bit(digits(lane)[i].present()));
    let top = digits(0).len() - 1;
    let (mut sum, mut empty) =
        (Jacobian::from_affine(&select(&table, &betas, |lane| digits(lane)[top])), absent(top));
    for i in (0..top).rev() {
        for _ in 0..3 {
            sum.double();
        }
        sum.add_term(&select(&table, &betas, |lane| digits(lane)[i]), absent(i), &mut empty);
    }
    sum.z = F::select(empty, &F::splat(&FieldElement::ZERO), &sum.z.mul(&table.z));
    sum
}

/// Each lane's digit times its point. Reads the whole table.
#[inline(always)]
fn select<F: Field, const N: usize>(
    table: &Multiples<F, N>,
    betas: &[F; 3],
    digit: impl Fn(usize) -> Digit,
) -> Affine<F> {
    framed!({
        let entry = |lane| digit(lane).entry() as u32;
        let x = F::choose(&table.x, entry).mul(&F::choose(betas, |lane| digit(lane).rotation() as u32));
        let negative = Lanes::from_fn::<F>(|lane| Mask::from_bit(digit(lane).negative()));
        Affine { x, y: F::choose(&table.y, entry).negate_in(negative) }
    })
}

/// k·P, with a non-zero factor for Z.
pub fn single(k: &Scalar, p: &AffinePoint, z: Option<&FieldElement>) -> Point {
    struct Single<'a>(&'a RegularDigits, &'a AffinePoint, Option<&'a FieldElement>);
    impl Kernel for Single<'_> {
        type Output = Point;
        #[inline(always)]
        fn run<F: Field>(self) -> Point {
            ladder::<F>(|_| self.0, &Affine::load(|_| self.1), self.2).to_points()[0]
        }
    }
    run_single(Single(&Zeroizing::new(regular_digits(k)), p, z))
}
