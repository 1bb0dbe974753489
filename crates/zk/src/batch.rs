//! Checks many equations as one random sum, and finds the false ones if that fails.

use fastk1_group::Scalar;
use fastk1_hash::Sha256;

/// Endless 128-bit factors for the equations of a sum. A false equation then cancels with a chance of 2^−128.
pub struct Weights {
    seed: [u8; 32],
    drawn: u64,
}

impl Weights {
    /// `transcript` must hold every statement and proof of the sum, so that none can be fitted to its weight.
    pub fn new(transcript: Sha256) -> Self {
        Weights { seed: transcript.finalize(), drawn: 0 }
    }

    pub fn draw(&mut self) -> Scalar {
        self.drawn += 1;
        let mut bytes = Sha256::new().chain(&self.seed).chain(&self.drawn.to_be_bytes()).finalize();
        bytes[..16].fill(0);
        Scalar::from_bytes_reduced(&bytes)
    }
}

/// Appends data of any length, so that it cannot run into what follows.
pub fn append_sized(transcript: &mut Sha256, data: &[u8]) {
    transcript.update(&(data.len() as u64).to_be_bytes());
    transcript.update(data);
}

/// Calls `reject` on each item that fails alone, by halving every part whose sum fails. One such item among n costs
/// 2·log₂ n more sums, of 2n items together.
pub fn bisect<T>(items: &[T], holds: &impl Fn(&[T]) -> bool, reject: &mut impl FnMut(&T)) {
    match items {
        [] => {}
        _ if holds(items) => {}
        [item] => reject(item),
        _ => items.chunks(items.len().div_ceil(2)).for_each(|half| bisect(half, holds, reject)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::vec::Vec;
    use core::cell::Cell;

    #[test]
    fn weights_are_long_and_distinct() {
        let mut weights = Weights::new(Sha256::new());
        let mut all: Vec<_> = (0..16).map(|_| weights.draw().to_bytes()).collect();
        all.sort();
        all.dedup();
        assert!(all.len() == 16 && all[15][16] >= 0x80);
    }

    #[test]
    fn bisection_finds_every_subset_and_a_valid_batch_takes_one_sum() {
        for bad in 0..128 {
            let (sums, mut found) = (Cell::new(0), 0);
            let holds = |items: &[u8]| {
                sums.set(sums.get() + 1);
                items.iter().all(|item| bad >> item & 1 == 0)
            };
            bisect(&[0, 1, 2, 3, 4, 5, 6], &holds, &mut |item| found += 1 << item);
            assert_eq!((found, sums.get() == 1), (bad, bad == 0));
        }
    }
}
