//! A fixed point's table, from which a multiple is a sum of one entry for each window of the scalar.

#[cfg(feature = "alloc")]
use crate::parameters::wide::{ENTRIES as WIDE_ENTRIES, WINDOWS as WIDE_WINDOWS};
use crate::parameters::{ENTRIES, W, WINDOWS};
#[cfg(feature = "alloc")]
use fastk1_base::backend::LONG_STRIP;
use fastk1_field::backend::{Field, TableLimbs};
use fastk1_field::framed;
use fastk1_group::backend::{Affine, OddDigits};

pub type Digits = OddDigits<W>;

/// The odd multiples of one point. For x and then y, a strip for each limb.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Window<const N: usize = ENTRIES>(pub [[TableLimbs<N>; 4]; 2]);

#[cfg(feature = "alloc")]
impl<const N: usize> Window<N> {
    /// Lays out `N` points, in short strips.
    pub fn of(points: &[fastk1_group::AffinePoint]) -> Self {
        const { assert!(N != LONG_STRIP) };
        let mut window = Window([[[[0; 8]; N]; 4]; 2]);
        for (entry, point) in points.iter().enumerate() {
            let limbs = [*point.x().limbs(), *point.y().limbs()];
            for (strip, limb) in window.0.as_flattened_mut().iter_mut().zip(limbs.as_flattened()) {
                strip[entry] = limb.to_le_bytes();
            }
        }
        window
    }
}

/// Window i holds the odd multiples of 2^(W·i) times the point.
pub type Table = [Window; Digits::COUNT];

pub static GENERATOR: Table = table(WINDOWS);

/// G's table for long batches in four or more lanes, which read a window's entries quickly enough to afford more of them.
/// Its strips are laid out as `fastk1-base`'s `LONG_STRIP` says.
#[cfg(feature = "alloc")]
pub static WIDE: [Window<WIDE_ENTRIES>; WIDE_WINDOWS.len() / WIDE_ENTRIES / 64] = table(WIDE_WINDOWS);

const fn table<const N: usize, const COUNT: usize>(bytes: &[u8]) -> [Window<N>; COUNT] {
    let strips: &[TableLimbs<N>] = bytes.as_chunks().0.as_chunks().0;
    let windows = strips.as_chunks().0.as_chunks().0;
    let (mut table, mut i) = ([Window([[[[0; 8]; N]; 4]; 2]); COUNT], 0);
    while i < COUNT {
        (table[i], i) = (Window(windows[i]), i + 1);
    }
    table
}

/// Each lane's term for window `i`. Reads the whole window.
#[inline(always)]
pub fn term<'a, F: Field, const W: usize, const N: usize>(
    table: &[Window<N>],
    digits: impl Fn(usize) -> &'a OddDigits<W>,
    i: usize,
) -> Affine<F> {
    framed!({
        let start = digits(0).words_from(W * i).1;
        let [x, y] = F::lookup_digit(&table[i].0, |lane| digits(lane).words_from(W * i).0, start, W as u32);
        Affine { x, y }
    })
}
