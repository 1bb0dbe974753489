//! k·P by Horner's rule on 43 Eisenstein digits: three doublings and one addition for each.
//!
//! `RegularDigits` proves that no addition is exceptional. A zero digit, and the zeros that lead a short scalar,
//! are handled by masks.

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
    let absent = |i: usize| Lanes::from_fn::<F>(|lane| !Mask::from_bit(digits(lane)[i].present()));
    let top = digits(0).len() - 1;
    let (mut sum, mut empty) =
        (Jacobian::from_affine(&select(&table, |lane| digits(lane)[top])), absent(top));
    for i in (0..top).rev() {
        for _ in 0..3 {
            sum.double();
        }
        sum.add_term(&select(&table, |lane| digits(lane)[i]), absent(i), &mut empty);
    }
    sum.z = F::select(empty, &F::splat(&FieldElement::ZERO), &sum.z.mul(&table.z));
    sum
}

/// Each lane's digit times its point. Reads the whole table.
#[inline(always)]
fn select<F: Field, const N: usize>(table: &Multiples<F, N>, digit: impl Fn(usize) -> Digit) -> Affine<F> {
    let equal = |a: usize, b: usize| Mask::is_zero((a ^ b) as u64);
    let mut wanted = [Lanes::ALL; N];
    for (entry, wanted) in wanted.iter_mut().enumerate().skip(1) {
        *wanted = Lanes::from_fn::<F>(|lane| equal(digit(lane).entry(), entry));
    }
    // One coordinate at a time fits the registers.
    let (mut x, mut y, mut beta) = (table.entries[0].x, table.entries[0].y, F::splat(&BETA[0]));
    for (entry, &wanted) in table.entries.iter().zip(&wanted).skip(1) {
        x = F::select(wanted, &entry.x, &x);
    }
    for (turns, power) in BETA.iter().enumerate().skip(1) {
        beta = F::select(
            Lanes::from_fn::<F>(|lane| equal(digit(lane).rotation(), turns)),
            &F::splat(power),
            &beta,
        );
    }
    let x = x.mul(&beta);
    for (entry, &wanted) in table.entries.iter().zip(&wanted).skip(1) {
        y = F::select(wanted, &entry.y, &y);
    }
    Affine { x, y: y.negate_in(Lanes::from_fn::<F>(|lane| Mask::from_bit(digit(lane).negative()))) }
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
