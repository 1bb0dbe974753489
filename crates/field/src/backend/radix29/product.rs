//! Products of nine-limb values, and their reduction.
//!
//! A product has 17 columns, more than there are registers. The high nine are summed first, and are then carried
//! and folded into the low eight while those are being summed. Terms go row by row, so that neighbouring additions
//! never wait for each other.

use super::{FOLD, FOLD_SHIFT, Vector, split};

/// The terms of a product, or of a sum of products.
pub trait Terms<V> {
    /// Adds those terms of row `i` that fall in the high columns, or those that fall in the low ones.
    fn add_row(&self, columns: &mut Columns<V>, i: usize, high: bool);
}

/// a·b.
pub struct Product<'a, V>(pub &'a [V; 9], pub &'a [V; 9]);

/// a².
pub struct Square<'a, V>(pub &'a [V; 9]);

/// `self.0` − a, for a multiple `self.0` of p.
pub struct Negation<'a, V>(pub [u64; 9], pub &'a [V; 9]);

/// The first of the high columns.
const HIGH: usize = 8;

impl<V: Vector> Terms<V> for Product<'_, V> {
    #[inline(always)]
    fn add_row(&self, columns: &mut Columns<V>, i: usize, high: bool) {
        if high || i < HIGH {
            let a = self.0[i].fetch();
            unroll!(j in [0 1 2 3 4 5 6 7 8] {
                if (i + j >= HIGH) == high { columns.add(i + j, a.mul(self.1[j].fetch())) }
            });
        }
    }
}

impl<V: Vector> Terms<V> for Square<'_, V> {
    #[inline(always)]
    fn add_row(&self, columns: &mut Columns<V>, i: usize, high: bool) {
        if high || 2 * i < HIGH {
            let a = self.0[i].fetch();
            let twice = a.add(a).pin();
            unroll!(j in [0 1 2 3 4 5 6 7 8] {
                if j >= i && (i + j >= HIGH) == high {
                    columns.add(i + j, if i == j { a.mul(a) } else { twice.mul(self.0[j].fetch()) })
                }
            });
        }
    }
}

impl<V: Vector> Terms<V> for Negation<'_, V> {
    #[inline(always)]
    fn add_row(&self, columns: &mut Columns<V>, i: usize, high: bool) {
        if (i >= HIGH) == high {
            columns.add(i, V::splat(self.0[i]).sub(self.1[i].fetch()));
        }
    }
}

impl<V, A: Terms<V>, B: Terms<V>> Terms<V> for (A, B) {
    #[inline(always)]
    fn add_row(&self, columns: &mut Columns<V>, i: usize, high: bool) {
        self.0.add_row(columns, i, high);
        self.1.add_row(columns, i, high);
    }
}

/// Sums with weights 2^(29k). Which of them are still empty is known at compile time.
pub struct Columns<V>([Option<V>; 18]);

impl<V: Vector> Columns<V> {
    #[inline(always)]
    fn add(&mut self, k: usize, term: V) {
        framed!({
            let sum = if let Some(sum) = self.0[k] { sum.add(term) } else { term };
            self.0[k] = Some(sum.pin());
        })
    }

    #[inline(always)]
    fn take(&mut self, k: usize) -> V {
        if let Some(sum) = self.0[k].take() { sum } else { V::splat(0) }
    }

    /// Leaves 29 bits in column `k`, and returns the rest.
    #[inline(always)]
    fn overflow(&mut self, k: usize) -> V {
        let (low, rest) = split(self.take(k));
        self.0[k] = Some(low);
        rest
    }

    #[inline(always)]
    fn carry(&mut self, k: usize) {
        let rest = self.overflow(k);
        self.add(k + 1, rest);
    }

    /// Adds a value below 2^32, of the weight of column k + 9, to columns k and k + 1.
    #[inline(always)]
    fn fold(&mut self, k: usize, value: V, times_fold: &impl Fn(V) -> V) {
        self.add(k, times_fold(value));
        self.add(k + 1, value.shl(FOLD_SHIFT));
    }
}

/// The sum of the terms, at magnitude 1.
#[inline(always)]
pub fn reduce<V: Vector>(terms: impl Terms<V>) -> [V; 9] {
    let mut columns = Columns([None; 18]);
    unroll!(i in [0 1 2 3 4 5 6 7 8] { terms.add_row(&mut columns, i, true) });
    let times_fold = &V::times(FOLD);
    unroll!(i in [0 1 2 3 4 5 6 7 8] {
        terms.add_row(&mut columns, i, false);
        columns.carry(HIGH + i);
        if i > 0 {
            let limb = columns.take(HIGH + i);
            columns.fold(i - 1, limb, times_fold);
        }
    });
    // Column 17 folds into columns 8 and 9, and its share of column 9 folds again.
    let top = columns.take(17);
    columns.add(8, times_fold(top));
    columns.add(0, top.mul(V::splat(FOLD << FOLD_SHIFT)));
    columns.add(1, top.shl(2 * FOLD_SHIFT));

    // Two chains of carries run side by side, and each ends one step into the other.
    unroll!(k in [0 1 2] {
        columns.carry(k);
        columns.carry(k + 4);
    });
    columns.carry(7);
    columns.carry(3);
    let top = columns.overflow(8);
    columns.fold(0, top, times_fold);
    columns.carry(4);
    columns.carry(0);
    limbs!(i => columns.take(i))
}
