//! What the back ends with lanes need from a vector unit.

use crate::lanes::{Lanes, MAX_LANES, TableLimbs};
use fastk1_base::backend::limbs::Limbs;

/// A register of unsigned 64-bit lanes. Every method is constant-time, and callers never let a lane wrap.
pub trait Vector: Copy {
    /// How many lanes it has.
    const LANES: usize;

    /// Calls `f` in a function of its own, compiled with the vector unit's CPU features.
    fn enter<R>(f: impl FnOnce() -> R) -> R;
    /// The same word in each lane.
    fn splat(word: u64) -> Self;
    /// The four limbs of `f(lane)` in each lane.
    fn load<'a>(f: impl FnMut(usize) -> &'a Limbs) -> [Self; 4];
    /// Each lane's word.
    fn store(self) -> [u64; MAX_LANES];
    /// The four limbs of entry `index[lane]` in each lane.
    fn lookup<const N: usize>(table: &[TableLimbs<N>; 4], index: &[u32; MAX_LANES]) -> [Self; 4];
    /// All ones in the given lanes, and zero in the others.
    fn mask(lanes: Lanes) -> Self;
    /// All ones in the lanes where `index` has this value, and zero in the others.
    fn index_mask(index: &[u32; MAX_LANES], value: u32) -> Self;
    /// All ones in the odd lanes, and zero in the others.
    fn odd_mask(self) -> Self;
    /// `yes` where the mask `self` is set, otherwise `no`.
    fn select(self, yes: Self, no: Self) -> Self;
    /// The sum.
    fn add(self, b: Self) -> Self;
    /// The difference.
    fn sub(self, b: Self) -> Self;
    /// The product of words below 2^32.
    fn mul(self, b: Self) -> Self;
    /// The bitwise and.
    fn and(self, b: Self) -> Self;
    /// self·2^bits.
    fn shl(self, bits: u32) -> Self;
    /// ⌊self / 2^bits⌋.
    fn shr(self, bits: u32) -> Self;
    /// `self`, which is below 2^bits, plus the low 64 bits of high·2^bits.
    fn join(self, high: Self, bits: u32) -> Self;
    /// The same value, computed here: the compiler would reorder a product's sums until they spill.
    fn pin(self) -> Self;
    /// The same value, read from memory here, so that it needs no register.
    fn fetch(&self) -> Self;

    /// [`mul`](Self::mul) by a constant.
    #[inline(always)]
    fn times(word: u64) -> impl Fn(Self) -> Self {
        #[inline(always)]
        move |value| value.mul(Self::splat(word))
    }

    /// Each lane of the register `from(lane)`, whose address is public.
    #[inline(always)]
    fn gather_vartime<'a>(from: impl Fn(usize) -> &'a Self) -> Self
    where
        Self: 'a,
    {
        let mut gathered = *from(0);
        for lane in 1..Self::LANES {
            gathered = Self::mask(Lanes(1 << lane)).select(*from(lane), gathered);
        }
        gathered
    }
}

/// A register that also multiplies words below 2^52.
pub trait Ifma: Vector {
    /// Calls a short `f` in a function with the unit's CPU features, which the compiler optimises once and then
    /// inlines. A formula of such steps builds several times as fast as one of bare instructions.
    #[inline(always)]
    fn step<R>(f: impl FnOnce() -> R) -> R {
        f()
    }

    /// self + (a·b mod 2^52).
    fn mul_add_low(self, a: Self, b: Self) -> Self;
    /// self + ⌊a·b / 2^52⌋.
    fn mul_add_high(self, a: Self, b: Self) -> Self;

    /// self + a·b, for a product below 2^52.
    #[inline(always)]
    fn mul_add_short(self, a: Self, b: Self) -> Self {
        self.mul_add_low(a, b)
    }

    /// The low 52 bits, for the multiplier alone. It ignores the others, so a register need not clear them.
    #[inline(always)]
    fn low_bits(self) -> Self {
        self
    }
}

/// A register of four lanes that can change places, so that they hold the parts of one operation. The arguments
/// that are not registers are constants.
pub trait Quad: Ifma {
    /// Lane `from[i]` in lane i.
    fn permute(self, from: [u32; 4]) -> Self;
    /// `other` in the given lanes, and `self` in the rest.
    fn blend(self, other: Self, lanes: [bool; 4]) -> Self;
    /// self·2^`bits[i]` in lane i, or 0 where that is 64.
    fn shl_each(self, bits: [u32; 4]) -> Self;
}

/// The widest register of a back end on which single operations run.
pub trait Unit: Ifma {
    /// The same back end's register of four lanes, which has the same CPU features.
    type Quad: Quad;

    /// The first of these little-endian words, one for each lane.
    fn read(words: &[[u8; 8]]) -> Self;
}

/// The odd number that each lane's lowest `bits` bits spell, where a 1 is +1 in its place and a 0 is −1: half its size, rounded
/// down, and the mask of the lanes where it is positive.
#[inline(always)]
pub fn odd_digit<V: Vector>(places: V, bits: u32) -> [V; 2] {
    let all = V::splat((1 << (bits - 1)) - 1);
    let (lower, positive) = (places.and(all), places.shr(bits - 1).odd_mask());
    [positive.select(lower, all.sub(lower)), positive]
}

/// [`odd_digit`] from bit `start` < 64 of `places(lane)`, with its sizes as [`Vector::lookup`] takes them.
///
/// The signs' masks stay in the vector. Made lane by lane they would be spilled, and on Zen 5 the time to reload an integer
/// register can depend on which of two values it gets.
#[inline(always)]
pub fn odd_digits<'a, V: Vector>(
    places: impl FnMut(usize) -> &'a Limbs,
    start: u32,
    bits: u32,
) -> ([u32; MAX_LANES], V) {
    let [low, high, ..] = V::load(places);
    let places = if start == 0 { low } else { low.shr(start).join(high, 64 - start) };
    let [sizes, positive] = odd_digit(places, bits);
    let sizes = sizes.store();
    (indices::<V>(|lane| sizes[lane] as u32), positive)
}

/// `index(lane)` for each lane of `V`, then zeros.
#[inline(always)]
pub fn indices<V: Vector>(mut index: impl FnMut(usize) -> u32) -> [u32; MAX_LANES] {
    let mut indices = [0; MAX_LANES];
    for (lane, found) in indices.iter_mut().enumerate().take(V::LANES) {
        *found = index(lane);
    }
    indices
}

/// The places, in a strip of at most 32 entries, of the eight bytes of one entry.
#[inline(always)]
#[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
pub fn byte_places<const N: usize>(index: u32) -> u64 {
    assert!(N.is_power_of_two() && N >= 4 && N <= 32);
    u64::from(index).wrapping_mul(0x0808_0808_0808_0808) | 0x0706_0504_0302_0100
}
