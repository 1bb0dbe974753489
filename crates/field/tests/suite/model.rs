//! The AVX-512 IFMA register in plain integers, so that the five-limb arithmetic is tested on any CPU.

use fastk1_field::internal::{Column, Ifma, Kernel, Lanes, MAX_LANES, Radix52, Vector, run_batch};
use fastk1_testkit::for_each_backend;
use std::array::from_fn;

/// Where a kernel runs.
#[derive(Clone, Copy, Debug)]
pub enum Runner {
    Chosen(fastk1_testkit::Backend),
    Model,
}

impl Runner {
    /// Calls `test` for each back end, and for the model unless the real thing has run.
    pub fn for_each(mut test: impl FnMut(Runner)) {
        let mut needs_model = true;
        for_each_backend(|backend| {
            needs_model &= backend != fastk1_testkit::Backend::Avx512Ifma;
            test(Runner::Chosen(backend));
        });
        if needs_model {
            test(Runner::Model);
        }
    }

    pub fn lanes(self) -> usize {
        if let Runner::Chosen(backend) = self { backend.lanes() } else { Model::LANES }
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        if let Runner::Model = self { kernel.run::<Radix52<Model>>() } else { run_batch(kernel) }
    }
}

#[derive(Clone, Copy)]
struct Model([u64; MAX_LANES]);

impl Model {
    fn each(f: impl FnMut(usize) -> u64) -> Self {
        Model(from_fn(f))
    }

    fn ones_where(f: impl Fn(usize) -> bool) -> Self {
        Self::each(|lane| if f(lane) { !0 } else { 0 })
    }

    /// The product of the factors' low bits: the instructions ignore the rest.
    fn product(self, b: Self, lane: usize, bits: u32) -> u128 {
        u128::from(self.0[lane] % (1 << bits)) * u128::from(b.0[lane] % (1 << bits))
    }
}

impl Vector for Model {
    const LANES: usize = MAX_LANES;

    fn enter<R>(f: impl FnOnce() -> R) -> R {
        f()
    }

    fn load<'a>(f: impl FnMut(usize) -> &'a [u64; 4]) -> [Self; 4] {
        let rows: [_; MAX_LANES] = from_fn(f);
        from_fn(|limb| Self::each(|lane| rows[lane][limb]))
    }

    fn store(self) -> [u64; MAX_LANES] {
        self.0
    }

    fn lookup<const N: usize>(table: &[Column<N>; 4], index: &[u32; MAX_LANES]) -> [Self; 4] {
        table.map(|column| Self::each(|lane| u64::from_le_bytes(column[index[lane] as usize])))
    }

    fn splat(word: u64) -> Self {
        Model([word; MAX_LANES])
    }

    fn mask(lanes: Lanes) -> Self {
        Self::ones_where(|lane| lanes.0 >> lane & 1 == 1)
    }

    fn index_mask(index: &[u32; MAX_LANES], value: u32) -> Self {
        Self::ones_where(|lane| index[lane] == value)
    }

    fn odd_mask(self) -> Self {
        Self::ones_where(|lane| self.0[lane] & 1 == 1)
    }

    fn select(self, yes: Self, no: Self) -> Self {
        Self::each(|lane| self.0[lane] & yes.0[lane] | !self.0[lane] & no.0[lane])
    }

    fn add(self, b: Self) -> Self {
        Self::each(|lane| self.0[lane] + b.0[lane])
    }

    fn sub(self, b: Self) -> Self {
        Self::each(|lane| self.0[lane] - b.0[lane])
    }

    fn mul(self, b: Self) -> Self {
        Self::each(|lane| self.product(b, lane, 32) as u64)
    }

    fn and(self, b: Self) -> Self {
        Self::each(|lane| self.0[lane] & b.0[lane])
    }

    fn shl(self, bits: u32) -> Self {
        Self::each(|lane| self.0[lane] << bits)
    }

    fn shr(self, bits: u32) -> Self {
        Self::each(|lane| self.0[lane] >> bits)
    }

    fn join(self, high: Self, bits: u32) -> Self {
        Self::each(|lane| self.0[lane] | high.0[lane] << bits)
    }

    fn pin(self) -> Self {
        self
    }

    fn fetch(&self) -> Self {
        *self
    }
}

impl Ifma for Model {
    fn mul_add_low(self, a: Self, b: Self) -> Self {
        Self::each(|lane| self.0[lane] + (a.product(b, lane, 52) % (1 << 52)) as u64)
    }

    fn mul_add_high(self, a: Self, b: Self) -> Self {
        Self::each(|lane| self.0[lane] + (a.product(b, lane, 52) >> 52) as u64)
    }
}
