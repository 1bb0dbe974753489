//! IFMA's registers without the instructions, so that the code on them is tested on any CPU.

use fastk1_base::backend::LONG_STRIP;
use fastk1_field::backend::{Ifma, Lanes, MAX_LANES, Quad, TableLimbs, Unit, Vector};
use std::array::from_fn;

/// One lane in a plain integer. A sum that wraps is a panic.
#[derive(Clone, Copy)]
pub struct Word(u64);

impl Word {
    fn ones_if(condition: bool) -> Self {
        Word(if condition { !0 } else { 0 })
    }

    /// The product of the factors' low bits: the instructions ignore the rest.
    fn product(self, b: Self, bits: u32) -> u128 {
        u128::from(self.0 % (1 << bits)) * u128::from(b.0 % (1 << bits))
    }
}

/// Writes methods that are one expression each.
macro_rules! methods {
    ($($name:ident($($parameter:tt)*) = $value:expr;)*) => { $(fn $name($($parameter)*) -> Self { $value })* };
}

impl Vector for Word {
    const LANES: usize = 1;

    fn enter<R>(f: impl FnOnce() -> R) -> R {
        f()
    }

    fn load<'a>(mut f: impl FnMut(usize) -> &'a [u64; 4]) -> [Self; 4] {
        f(0).map(Word)
    }

    fn store(self) -> [u64; MAX_LANES] {
        [self.0; MAX_LANES]
    }

    fn lookup<const N: usize>(table: &[TableLimbs<N>; 4], index: &[u32; MAX_LANES]) -> [Self; 4] {
        let entry = index[0] as usize;
        table.map(|strip| {
            if N != LONG_STRIP {
                return Word(u64::from_le_bytes(strip[entry]));
            }
            let words = &strip.as_flattened().as_chunks().0[entry / 8 * 16 + entry % 8..];
            Word(u64::from(u32::from_le_bytes(words[0])) | u64::from(u32::from_le_bytes(words[8])) << 32)
        })
    }

    methods! {
        splat(word: u64) = Word(word);
        mask(lanes: Lanes) = Self::ones_if(lanes.0 & 1 == 1);
        index_mask(index: &[u32; MAX_LANES], value: u32) = Self::ones_if(index[0] == value);
        odd_mask(self) = Self::ones_if(self.0 & 1 == 1);
        select(self, yes: Self, no: Self) = Word(self.0 & yes.0 | !self.0 & no.0);
        add(self, b: Self) = Word(self.0.checked_add(b.0).expect("a sum wraps"));
        sub(self, b: Self) = Word(self.0.checked_sub(b.0).expect("a difference wraps"));
        mul(self, b: Self) = Word(self.product(b, 32) as u64);
        and(self, b: Self) = Word(self.0 & b.0);
        shl(self, bits: u32) = Word(self.0 << bits);
        shr(self, bits: u32) = Word(self.0 >> bits);
        join(self, high: Self, bits: u32) = Word(self.0 | high.0 << bits);
        pin(self) = self;
        fetch(&self) = *self;
    }
}

impl Ifma for Word {
    methods! {
        mul_add_low(self, a: Self, b: Self) = self.add(Word((a.product(b, 52) % (1 << 52)) as u64));
        mul_add_high(self, a: Self, b: Self) = self.add(Word((a.product(b, 52) >> 52) as u64));
    }
}

/// `L` lanes, each a [`Word`] or an interval.
#[derive(Clone, Copy)]
pub struct Register<T, const L: usize>(pub [T; L]);

impl<T: Copy, const L: usize> Register<T, L> {
    fn each(f: impl FnMut(usize) -> T) -> Self {
        Register(from_fn(f))
    }

    fn limbs(lanes: [[T; 4]; L]) -> [Self; 4] {
        from_fn(|limb| Self::each(|lane| lanes[lane][limb]))
    }
}

impl<T: Vector, const L: usize> Vector for Register<T, L> {
    const LANES: usize = L;

    fn enter<R>(f: impl FnOnce() -> R) -> R {
        f()
    }

    fn load<'a>(mut f: impl FnMut(usize) -> &'a [u64; 4]) -> [Self; 4] {
        Self::limbs(from_fn(|lane| T::load(|_| f(lane))))
    }

    fn store(self) -> [u64; MAX_LANES] {
        from_fn(|lane| self.0.get(lane).map_or(0, |word| word.store()[0]))
    }

    fn lookup<const N: usize>(table: &[TableLimbs<N>; 4], index: &[u32; MAX_LANES]) -> [Self; 4] {
        Self::limbs(from_fn(|lane| T::lookup(table, &[index[lane]; MAX_LANES])))
    }

    methods! {
        splat(word: u64) = Register([T::splat(word); L]);
        mask(lanes: Lanes) = Self::each(|i| T::mask(Lanes(lanes.0 >> i)));
        index_mask(index: &[u32; MAX_LANES], value: u32) = Self::each(|i| T::index_mask(&[index[i]; MAX_LANES], value));
        odd_mask(self) = Register(self.0.map(T::odd_mask));
        select(self, yes: Self, no: Self) = Self::each(|i| self.0[i].select(yes.0[i], no.0[i]));
        add(self, b: Self) = Self::each(|i| self.0[i].add(b.0[i]));
        sub(self, b: Self) = Self::each(|i| self.0[i].sub(b.0[i]));
        mul(self, b: Self) = Self::each(|i| self.0[i].mul(b.0[i]));
        and(self, b: Self) = Self::each(|i| self.0[i].and(b.0[i]));
        shl(self, bits: u32) = Self::each(|i| self.0[i].shl(bits));
        shr(self, bits: u32) = Self::each(|i| self.0[i].shr(bits));
        join(self, high: Self, bits: u32) = Self::each(|i| self.0[i].join(high.0[i], bits));
        pin(self) = self;
        fetch(&self) = *self;
    }
}

impl<T: Ifma, const L: usize> Ifma for Register<T, L> {
    methods! {
        mul_add_low(self, a: Self, b: Self) = Self::each(|i| self.0[i].mul_add_low(a.0[i], b.0[i]));
        mul_add_high(self, a: Self, b: Self) = Self::each(|i| self.0[i].mul_add_high(a.0[i], b.0[i]));
        mul_add_short(self, a: Self, b: Self) = Self::each(|i| self.0[i].mul_add_short(a.0[i], b.0[i]));
        low_bits(self) = Register(self.0.map(T::low_bits));
    }
}

impl<T: Ifma> Quad for Register<T, 4> {
    methods! {
        permute(self, from: [u32; 4]) = Self::each(|i| self.0[from[i] as usize]);
        blend(self, other: Self, lanes: [bool; 4]) = Self::each(|i| if lanes[i] { other.0[i] } else { self.0[i] });
        shl_each(self, bits: [u32; 4]) = Self::each(|i| if bits[i] < 64 { self.0[i].shl(bits[i]) } else { T::splat(0) });
    }
}

impl<T: Ifma, const L: usize> Unit for Register<T, L> {
    type Quad = Register<T, 4>;

    fn read(words: &[[u8; 8]]) -> Self {
        let words: [_; L] = from_fn(|lane| [u64::from_le_bytes(words[lane]); 4]);
        Self::load(|lane| &words[lane])[0]
    }
}
