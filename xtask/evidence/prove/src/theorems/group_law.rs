//! The Jacobian formulas and `Xyzz`, on polynomials. Each theorem gives the result's Z, and so says exactly where it is infinite.

use super::{Theorem, p};
use crate::engine::{Word, fork, is_faulty, value};
use fastk1_field::FieldElement;
use fastk1_field::backend::{Field, Lanes, TableLimbs};
use fastk1_group::backend::{Affine, Jacobian, Xyzz};
use std::cell::RefCell;

/// A field element in one lane, as an exact integer. A planted fault adds 1 to a result.
#[derive(Clone, Copy)]
struct Element(Word);

thread_local!(static NOT_ZERO: RefCell<Vec<Word>> = RefCell::default());

/// In a field, it follows that no product of two of them is zero.
fn assume_not_zero<const N: usize>(words: [Word; N]) {
    let products = (0..N).flat_map(|i| (i..N).map(move |j| words[i] * words[j]));
    NOT_ZERO.set(words.into_iter().chain(products).collect());
}

impl Element {
    fn new(word: Word) -> Self {
        Element(word + u8::from(is_faulty()).into())
    }
}

macro_rules! exact {
    ($($name:ident($a:ident $(, $other:ident)*) = $value:expr;)*) => {$(
        fn $name(&self $(, $other: &Self)*) -> Self {
            let $a = self.0;
            $(let $other = $other.0;)*
            Element::new($value)
        }
    )*};
}

impl Field for Element {
    const LANES: usize = 1;

    exact! {
        add(a, b) = a + b;
        sub(a, b) = a - b;
        neg(a) = -a;
        half(a) = halve(a);
        reduce(a) = a;
        mul(a, b) = a * b;
        square(a) = a * a;
        mul_sub(a, b, c) = a * b - c;
        square_sub(a, c) = a * a - c;
        mul_add_mul(a, b, c, d) = a * b + c * d;
        mul_add_square(a, b, c) = a * b + c * c;
    }

    fn enter<R>(f: impl FnOnce() -> R) -> R {
        f()
    }

    fn load<'a>(mut f: impl FnMut(usize) -> &'a FieldElement) -> Self {
        Element(value(&f(0).limbs().map(Word::from), 64))
    }

    fn store(&self, _: impl FnMut(usize, FieldElement)) {
        panic!("a polynomial is no number")
    }

    fn lookup_digit<'a, const N: usize>(
        _: &[[TableLimbs<N>; 4]; 2],
        _: impl FnMut(usize) -> &'a [u64; 4],
        _: u32,
        _: u32,
    ) -> [Self; 2] {
        panic!("no formula reads a table")
    }

    fn choose<const N: usize>(options: &[Self; N], mut index: impl FnMut(usize) -> u32) -> Self {
        options[index(0) as usize]
    }

    fn select(lanes: Lanes, yes: &Self, no: &Self) -> Self {
        if lanes.0 & 1 == 1 { *yes } else { *no }
    }

    /// Unless it vanishes, or the theorem assumes that it is not zero, the result must be right for both answers.
    fn is_zero(&self) -> Lanes {
        let is_not =
            || NOT_ZERO.with_borrow(|words| words.iter().any(|&word| (word - self.0).vanishes(&p())));
        Lanes((self.0.vanishes(&p()) || !is_not() && fork()).into())
    }
}

fn halve(a: Word) -> Word {
    a * ((p() + 1u8) >> 1u8).into()
}

pub fn any<const N: usize>() -> [Word; N] {
    [(); N].map(|()| Word::input(p() - 1))
}

pub fn require_same<const N: usize>(found: [Word; N], expected: [Word; N]) {
    assert!(
        found.into_iter().zip(expected).all(|(a, b)| (a - b).vanishes(&p())),
        "not shown: the coordinates are right"
    );
}

/// The third point on the line of slope rise/run through (x₁, y₁) and a point with x₂, reflected. Its Z is `run`.
fn line([x1, y1]: [Word; 2], x2: Word, rise: Word, run: Word) -> [Word; 3] {
    let x3 = rise * rise - (x1 + x2) * run * run;
    [x3, rise * (x1 * run * run - x3) - y1 * run * run * run, run]
}

pub fn chord([x1, y1]: [Word; 2], [x2, y2]: [Word; 2]) -> [Word; 3] {
    line([x1, y1], x2, y2 - y1, x2 - x1)
}

pub fn tangent([x, y]: [Word; 2]) -> [Word; 3] {
    line([x, y], x, x * x * 3.into(), y + y)
}

fn scaled([x, y, z]: [Word; 3], by: Word) -> [Word; 3] {
    [x * by * by, y * by * by * by, z * by]
}

fn finite([x, y]: [Word; 2], z: Word) -> [Word; 3] {
    scaled([x, y, 1.into()], z)
}

fn affine([x, y]: [Word; 2]) -> Affine<Element> {
    Affine { x: Element(x), y: Element(y) }
}

type Step = fn(&mut Jacobian<Element>, &Affine<Element>);

fn after(start: [Word; 3], step: impl FnOnce(&mut Jacobian<Element>)) -> [Word; 3] {
    let [x, y, z] = start.map(Element);
    let mut point = Jacobian { x, y, z };
    step(&mut point);
    [point.x.0, point.y.0, point.z.0]
}

fn doubled(point: [Word; 2], z: Word) -> [Word; 3] {
    scaled(tangent(point), -halve(z * z * z * z))
}

/// The sum of a finite point and one with another x.
fn distinct(step: Step) {
    let ([x1, y1, z], q) = (any(), any());
    assume_not_zero([z, (q[0] - x1) * z * z]);
    require_same(
        after(finite([x1, y1], z), |it| step(it, &affine(q))),
        scaled(chord([x1, y1], q), z * z * z),
    );
}

/// No point of the curve has y = 0, as the group's order is odd.
fn complete(step: Step) {
    distinct(step);
    let [x, y, z] = any();
    assume_not_zero([z, -(y + y) * z * z * z]);
    require_same(after(finite([x, y], z), |it| step(it, &affine([x, y]))), doubled([x, y], z));
    require_same([after(finite([x, y], z), |it| step(it, &affine([x, -y])))[2]], [0.into()]);
    let [a, b] = any();
    require_same(after([a, b, 0.into()], |it| step(it, &affine([x, y]))), [x, y, 1.into()]);
}

const CLAIMS: [(&str, fn()); 11] = [
    ("`double` is the tangent, with Z = −y·z⁴, and keeps infinity", || {
        let [x, y, z] = any();
        require_same(after(finite([x, y], z), Jacobian::double), doubled([x, y], z));
        require_same([after([x, y, 0.into()], Jacobian::double)[2]], [0.into()]);
    }),
    ("`add_distinct` is the chord, with Z = (x₂ − x₁)·z³, and keeps infinity", || {
        distinct(|sum, q| sum.add_distinct(q, None));
        let ([x, y], q) = (any(), any());
        require_same([after([x, y, 0.into()], |it| it.add_distinct(&affine(q), None))[2]], [0.into()]);
    }),
    ("so it is on an isomorphic curve", || {
        let ([x, y, z, scale], q) = (any(), any());
        let [x1, y1, whole] = finite([x, y], z * scale);
        let [x3, y3, z3] = after([x1, y1, z], |it| it.add_distinct(&affine(q), Some(&Element(scale))));
        require_same([x3, y3, z3 * scale], scaled(chord([x, y], q), whole * whole * whole));
    }),
    ("so is `Xyzz::add_distinct`, and `Xyzz::new` and `to_jacobian` keep the point", || {
        let ([x, y, z], q) = (any(), any());
        let powers = |[x, y, z]: [Word; 3]| [x, y, z * z, z * z * z];
        let from = |point| {
            let [x, y, zz, zzz] = powers(point).map(Element);
            Xyzz { x, y, zz, zzz }
        };
        let words = |it: Xyzz<Element>| [it.x.0, it.y.0, it.zz.0, it.zzz.0];
        let sum = |start| {
            let mut sum = from(start);
            sum.add_distinct(&affine(q));
            words(sum)
        };
        require_same(sum(finite([x, y], z)), powers(scaled(chord([x, y], q), z * z * z)));
        require_same(*sum([x, y, 0.into()]).last_chunk().unwrap(), [0.into(); 2]);
        require_same(words(Xyzz::new(&affine([x, y]), None)), powers([x, y, 1.into()]));
        require_same(words(Xyzz::new(&affine([x, y]), Some(&Element(z)))), powers(finite([x, y], z)));
        let found = from([x, y, z]).to_jacobian();
        require_same([found.x.0, found.y.0, found.z.0], scaled([x, y, z], z));
    }),
    ("`add_complete` is right for any point", || complete(|sum, q| sum.add_complete(q))),
    ("`add_vartime` is right for any point", || complete(|sum, q| sum.add_vartime(q, None))),
    ("so it is on an isomorphic curve, and so is `add_jacobian`", || {
        let ([x, y, z, scale], q) = (any(), any());
        let ([x1, y1, whole], infinite) = (finite([x, y], z * scale), [x, y, 0.into()]);
        let cube = whole * whole * whole;
        let vartime = |start, q| after(start, |it| it.add_vartime(&affine(q), Some(&Element(scale))));
        let jacobian = |start, q| {
            let [x, y, z] = finite(q, scale).map(Element);
            after(start, |it| it.add_jacobian(&Jacobian { x, y, z }))
        };
        let true_curve = |[x, y, z]: [Word; 3]| [x, y, z * scale];
        assume_not_zero([z, scale, (q[0] - x) * whole * whole, -(y + y) * cube]);
        for (q, sum) in [(q, scaled(chord([x, y], q), cube)), ([x, y], doubled([x, y], whole))] {
            require_same(true_curve(vartime([x1, y1, z], q)), sum);
            require_same(jacobian(finite([x, y], z), q), sum);
        }
        require_same(
            [vartime([x1, y1, z], [x, -y])[2], jacobian(finite([x, y], z), [x, -y])[2]],
            [0.into(); 2],
        );
        require_same(true_curve(vartime(infinite, q)), finite(q, scale));
        require_same(jacobian(infinite, q), finite(q, scale));
        let (point, [x, y]) = (any(), any().map(Element));
        require_same(after(point, |it| it.add_jacobian(&Jacobian { x, y, z: Element(0.into()) })), point);
    }),
    ("`add_term` adds a present term, rescales for an absent one, and starts with the first", || {
        distinct(|sum, q| sum.add_term(q, Lanes(0), &mut Lanes(0)));
        let ([x, y, z], q) = (any(), any());
        let kept = after(finite([x, y], z), |it| it.add_term(&affine(q), Lanes::ALL, &mut Lanes(0)));
        require_same(kept, finite([x, y], (q[0] - x) * z * z * z));
        require_same(
            after([x, y, z], |it| it.add_term(&affine(q), Lanes(0), &mut Lanes(!0))),
            finite(q, 1.into()),
        );
        let mut empty = Lanes(0b0011);
        after([x, y, z], |it| it.add_term(&affine(q), Lanes(0b0101), &mut empty));
        assert!(empty.0 == 0b0001, "not shown: a lane stays empty until its first term");
    }),
    ("`add_sharing_z` is the chord, with Z = x₁ − x₂ for both points", || {
        let (a, b) = (any(), any());
        let (mut own, mut sum) = (affine(a), affine(b));
        let z = own.add_sharing_z(&mut sum).0;
        require_same([sum.x.0, sum.y.0, z], chord(b, a));
        require_same([own.x.0, own.y.0, z], finite(a, z));
    }),
    ("`scale` keeps the point", || {
        let (point, [by]) = (any(), any());
        require_same(after(point, |it| *it = it.scale(&Element(by))), scaled(point, by));
    }),
    ("`negate_in` negates", || {
        let [x, y] = any();
        let [kept, negated] = [Lanes(0), Lanes::ALL].map(|lanes| affine([x, y]).negate_in(lanes));
        require_same([kept.x.0, kept.y.0, negated.x.0, negated.y.0], [x, y, x, -y]);
    }),
];

pub fn all() -> Vec<Theorem> {
    CLAIMS.map(|(claim, case)| Theorem::untestable(("group", claim, case))).into()
}
