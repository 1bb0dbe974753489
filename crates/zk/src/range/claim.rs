//! What a proof says about its commitments, and the sizes that follow.

use crate::Error;
use fastk1_group::Scalar;

/// The claim that each value is below 2^bits, with any extra data to which the proof is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim<'a> {
    pub(super) bits: usize,
    pub(super) extra_data: Option<&'a [u8]>,
}

impl<'a> Claim<'a> {
    /// 64 bits and no extra data, as in Grin's outputs.
    pub const U64: Self = Claim { bits: 64, extra_data: None };

    /// A range of 1, 2, 4, 8, 16, 32 or 64 bits.
    pub fn bits(bits: u32) -> Result<Self, Error> {
        if !bits.is_power_of_two() || bits > 64 {
            return Err(Error::Bits(bits));
        }
        Ok(Claim { bits: bits as usize, extra_data: None })
    }

    /// The same claim, bound to data that the verifier must have too. As in Grin, empty data differs from none.
    #[must_use]
    pub fn with_extra_data(self, extra_data: &'a [u8]) -> Self {
        Claim { extra_data: Some(extra_data), ..self }
    }

    /// The bits of a value that lie outside the range.
    pub(super) fn excess(&self, value: u64) -> u64 {
        value & !self.largest()
    }

    pub(super) fn largest(&self) -> u64 {
        u64::MAX >> (64 - self.bits)
    }

    /// The factors z^(2 + j)·2^k that tie bit k of each value j to its commitment.
    pub(super) fn bit_weights(&self, z: Scalar) -> impl Iterator<Item = Scalar> + use<> {
        let bits = self.bits;
        let doublings =
            move |first| core::iter::successors(Some(first), |&last| Some(last + last)).take(bits);
        powers(z * z, z).flat_map(doublings)
    }
}

/// first, first·ratio, first·ratio², and so on.
pub fn powers(first: Scalar, ratio: Scalar) -> impl Iterator<Item = Scalar> {
    core::iter::successors(Some(first), move |&last| Some(last * ratio))
}

/// The items of a list that is not empty, with the last repeated until their number is a power of two.
pub fn padded<T>(items: &[T]) -> impl Iterator<Item = &T> {
    (0..items.len().next_power_of_two()).map(|i| &items[i.min(items.len() - 1)])
}
