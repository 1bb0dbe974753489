//! The inner-product argument: P = Σ aᵢ·Gᵢ + bᵢ·y⁻ⁱ·Hᵢ + u·⟨a, b⟩·G, for vectors that it halves in each round.
//!
//! Grin folds neighbours, a′ᵢ = x·a₂ᵢ + a₂ᵢ₊₁/x, and stops at two elements. The generators fold the other way. They
//! are never computed: each round sums over the original ones, which have tables.
//!
//! **The sums are constant-time.** The paper could publish a and b, as the masks s_L and s_R hide the bits in them.
//! But here the masks come from a nonce that others may hold, so nothing is declassified but the proof itself.

use super::Generators;
use super::claim::powers;
use super::generators::{G, Layout};
use super::transcript::Transcript;
use crate::Error;
use crate::signed_point::SignedPoint;
use alloc::vec::Vec;
use fastk1_base::backend::declassify;
use fastk1_group::Scalar;
use zeroize::{Zeroize, Zeroizing};

#[derive(Clone, PartialEq, Eq)]
pub struct Argument {
    /// What is left of the vectors.
    pub a: Vec<Scalar>,
    pub b: Vec<Scalar>,
    /// L and R of each round.
    pub rounds: Vec<[SignedPoint; 2]>,
}

/// How many elements are left of a vector of this length.
pub const fn last_length(length: usize) -> usize {
    if length < 2 { length } else { 2 }
}

pub const fn rounds(length: usize) -> usize {
    (length / last_length(length)).ilog2() as usize
}

pub fn dot<'a>(a: impl IntoIterator<Item = &'a Scalar>, b: impl IntoIterator<Item = &'a Scalar>) -> Scalar {
    a.into_iter().zip(b).fold(Scalar::ZERO, |sum, (a, b)| sum + *a * *b)
}

/// The first `length` items, in a vector that never moves, and so leaves no copy when it is wiped.
pub fn wiped<T: Zeroize>(length: usize, items: impl Iterator<Item = T>) -> Zeroizing<Vec<T>> {
    let mut vector = Zeroizing::new(Vec::with_capacity(length));
    // `extend` would ask for a size, and a chain computes that from the stale bytes of its empty options too.
    items.take(length).for_each(|item| vector.push(item));
    vector
}

/// The factor with which each original generator has gone into a folded one.
pub struct Folding(Zeroizing<Vec<Scalar>>);

impl Folding {
    /// Before the first round.
    pub fn new(length: usize) -> Self {
        Folding(wiped(length, core::iter::once(Scalar::ONE)))
    }

    pub fn fold(&mut self, x: Scalar, x_inverse: Scalar) {
        for i in 0..self.0.len() {
            let factor = self.0[i];
            self.0[i] = factor * x_inverse;
            self.0.push(factor * x);
        }
    }

    /// The index of the folded generators that hold Gᵢ and Hᵢ, and the factors of the two there.
    pub fn of(&self, i: usize) -> (usize, Scalar, Scalar) {
        let (index, place) = (i / self.0.len(), i % self.0.len());
        (index, self.0[place], self.0[self.0.len() - 1 - place])
    }
}

pub fn prove(
    generators: &Generators,
    layout: Layout,
    transcript: &mut Transcript,
    [mut a, mut b]: [Zeroizing<Vec<Scalar>>; 2],
    (y, u): (Scalar, Scalar),
) -> Result<Argument, Error> {
    let n = layout.length;
    let y_inverses = wiped(n, powers(Scalar::ONE, y.invert_vartime()));
    let (mut folding, mut published) = (Folding::new(n), Vec::with_capacity(rounds(n)));
    for _ in 0..rounds(n) {
        // L takes a's even elements and b's odd ones, each on its neighbour's generator. R takes the others.
        let side = |parity: usize| {
            let term = |i: usize| match folding.of(i) {
                (index, _, h) if index % 2 == parity => (b[index ^ 1] * h * y_inverses[i], layout.h(i)),
                (index, g, _) => (a[index ^ 1] * g, layout.g(i)),
            };
            let cross = dot(a[parity..].iter().step_by(2), b[1 - parity..].iter().step_by(2));
            SignedPoint::publish(
                &generators.secret.sum(&wiped(n + 1, (0..n).map(term).chain([(u * cross, G)]))),
            )
        };
        let sides = [side(0)?, side(1)?];
        published.push(sides);
        let x = transcript.points(&sides);
        let x_inverse = x.invert_vartime();
        folding.fold(x, x_inverse);
        halve(&mut a, x, x_inverse);
        halve(&mut b, x_inverse, x);
    }
    let [a, b] = [a, b].map(|vector| vector.iter().map(|&element| declassify(element)).collect());
    Ok(Argument { a, b, rounds: published })
}

fn halve(vector: &mut Vec<Scalar>, even: Scalar, odd: Scalar) {
    let half = vector.len() / 2;
    for i in 0..half {
        vector[i] = vector[2 * i] * even + vector[2 * i + 1] * odd;
    }
    // The wipe on drop covers the whole capacity.
    vector.truncate(half);
}
