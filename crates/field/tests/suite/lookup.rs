//! The constant-time table lookups in lanes.

use crate::model::Runner;
use fastk1_base::backend::LONG_STRIP;
use fastk1_field::FieldElement;
use fastk1_field::backend::{Field, Kernel, MAX_LANES};
use fastk1_testkit::Rng;
use std::array::from_fn;

/// Looks up by the digit at one bit of each lane's words.
struct ByDigit<'a, const N: usize> {
    table: &'a [[[[u8; 8]; N]; 4]; 2],
    words: &'a [[u64; 4]; MAX_LANES],
    start: u32,
}

impl<const N: usize> Kernel for ByDigit<'_, N> {
    type Output = [[FieldElement; MAX_LANES]; 2];

    #[inline(always)]
    fn run<F: Field>(self) -> Self::Output {
        let [x, y] = F::lookup_digit(self.table, |lane| &self.words[lane], self.start, N.ilog2() + 1);
        [x.to_array(), y.to_array()]
    }
}

fn check<const N: usize>() {
    let mut rng = Rng::new(N as u64);
    let entries: [[[u8; 32]; 2]; N] = from_fn(|_| [rng.secret(), rng.secret()]);
    // The entry that has a strip's byte, and that byte's place in its limb.
    let source = |limb: usize, byte: usize| match N {
        LONG_STRIP => (limb / 8 * 8 + limb % 4 * 2 + byte / 4, limb % 8 / 4 * 4 + byte % 4),
        _ => (limb, byte),
    };
    let table: [[[_; N]; 4]; 2] = from_fn(|half| {
        from_fn(|strip| {
            from_fn(|limb| {
                from_fn(|byte| {
                    let (entry, byte) = source(limb, byte);
                    entries[entry][half][31 - 8 * strip - byte]
                })
            })
        })
    });
    Runner::for_each(|runner| {
        if N == LONG_STRIP && runner.lanes() < 4 {
            return;
        }
        let mut random = || from_fn(|_| fastk1_base::backend::limbs::from_bytes(&rng.bytes()));
        let every_bit = (0..64).map(|start| (random(), start));
        let every_digit = (0..2 * N).map(|first| (from_fn(|lane| [(first + 3 * lane) as u64, 0, 0, 0]), 0));
        for (words, start) in every_digit.chain(every_bit) {
            let [xs, ys] = runner.run(ByDigit { table: &table, words: &words, start });
            for (lane, [low, high, ..]) in words.into_iter().enumerate().take(runner.lanes()) {
                let places = (u128::from(high) << 64 | u128::from(low)) >> start;
                let digit: isize =
                    (0..=N.ilog2()).map(|i| if places >> i & 1 == 1 { 1 << i } else { -1 << i }).sum();
                let [x, y] =
                    entries[digit.unsigned_abs() / 2].map(|bytes| FieldElement::from_bytes_reduced(&bytes));
                let expected = [x, if digit < 0 { -y } else { y }];
                assert_eq!([xs[lane], ys[lane]], expected, "{N} entries, bit {start}, lane {lane}");
            }
        }
    });
}

#[test]
fn each_lane_finds_every_entry_of_every_size_of_table_and_a_digit_at_every_bit() {
    check::<4>();
    check::<8>();
    check::<16>();
    check::<32>();
    check::<LONG_STRIP>();
}

#[test]
fn each_lane_chooses_its_own_value_of_every_option() {
    const OPTIONS: usize = 11;
    struct Choose<'a>(&'a [[FieldElement; MAX_LANES]; OPTIONS], usize);
    impl Kernel for Choose<'_> {
        type Output = [FieldElement; MAX_LANES];

        #[inline(always)]
        fn run<F: Field>(self) -> Self::Output {
            let options: [F; OPTIONS] = from_fn(|option| F::load(|lane| &self.0[option][lane]));
            F::choose(&options, |lane| ((self.1 + 3 * lane) % OPTIONS) as u32).to_array()
        }
    }
    let mut rng = Rng::new(1);
    let options = from_fn(|_| from_fn(|_| FieldElement::from_bytes_reduced(&rng.bytes())));
    Runner::for_each(|runner| {
        for first in 0..OPTIONS {
            let expected = (0..runner.lanes()).map(|lane| options[(first + 3 * lane) % OPTIONS][lane]);
            assert_eq!(
                runner.run(Choose(&options, first))[..runner.lanes()],
                Vec::from_iter(expected),
                "{runner:?}"
            );
        }
    });
}
