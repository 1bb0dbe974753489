//! The constant-time table lookup in lanes.

use fastk1_field::internal::{Field, Kernel, run_batch};
use fastk1_testkit::{Rng, for_each_backend};
use std::array::from_fn;

/// Looks up entry `first` in the first lane, and entries at steps of 3 in the others.
struct Lookup<'a, const N: usize> {
    table: &'a [[[[u8; 8]; N]; 4]; 2],
    first: usize,
}

impl<const N: usize> Kernel for Lookup<'_, N> {
    type Output = Vec<[[u8; 32]; 2]>;

    #[inline(always)]
    fn run<F: Field>(self) -> Self::Output {
        let [x, y] = F::lookup(self.table, |lane| ((self.first + 3 * lane) % N) as u32);
        let (x, y) = (x.to_array(), y.to_array());
        (0..F::LANES).map(|lane| [x[lane].to_bytes(), y[lane].to_bytes()]).collect()
    }
}

fn check<const N: usize>() {
    let mut rng = Rng::new(N as u64);
    let entries: [[[u8; 32]; 2]; N] = from_fn(|_| [rng.secret(), rng.secret()]);
    let table = from_fn(|half| {
        from_fn(|limb| entries.map(|entry| from_fn(|byte| entry[half][31 - 8 * limb - byte])))
    });
    for_each_backend(|_| {
        for first in 0..N {
            for (lane, found) in run_batch(Lookup { table: &table, first }).into_iter().enumerate() {
                assert_eq!(found, entries[(first + 3 * lane) % N], "{N} entries, from {first}, lane {lane}");
            }
        }
    });
}

#[test]
fn each_lane_finds_every_entry_of_every_size_of_table() {
    check::<4>();
    check::<8>();
    check::<16>();
    check::<32>();
}
