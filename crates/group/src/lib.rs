#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod across;
mod affine;
#[cfg(feature = "alloc")]
mod chunks;
mod eisenstein;
mod formulas;
#[cfg(feature = "alloc")]
mod lanes;
#[cfg(feature = "alloc")]
mod lockstep;
mod mul;
mod multiples;
#[cfg(feature = "alloc")]
mod normalize;
mod odd_digits;
#[cfg_attr(fastk1_small_group, path = "small_group.rs")]
mod parameters;
mod point;
mod sec1;
mod unchecked;
mod xyzz;

pub use affine::AffinePoint;
pub use fastk1_field::FieldElement;
pub use fastk1_scalar::Scalar;
#[cfg(feature = "alloc")]
pub use mul::mul_add_batch_vartime;
pub use mul::{mul_add_vartime, multi_mul_vartime};
pub use point::Point;
pub use sec1::PointError;

/// What this crate offers the tiers above it: the formulas in lanes, tables of multiples, digits, and batching.
///
/// **It is outside the compatibility promise**, and may change in any release: pin the exact version.
pub mod backend {
    /// Whether the tables are large even without the feature `large-tables`.
    pub const PREFERS_SPEED: bool = cfg!(all(feature = "prefer-speed", not(feature = "prefer-size")));

    pub use crate::across::{Across, AcrossMultiples};
    #[cfg(feature = "alloc")]
    pub use crate::chunks::{for_each_chunk, map_chunks, on_this_thread, where_ok, where_parsed};
    pub use crate::eisenstein::{Digit, DigitSet, RegularDigits, Remainder, SparseDigits};
    pub use crate::formulas::{Affine, BETA, Jacobian};
    #[cfg(feature = "alloc")]
    pub use crate::lanes::{in_lanes, lane_item, push_lanes};
    #[cfg(feature = "alloc")]
    pub use crate::lockstep::{Pair, Source, add_in_turns, add_pairs};
    pub use crate::mul::short_sum_vartime;
    pub use crate::multiples::Multiples;
    pub use crate::odd_digits::OddDigits;
    pub use crate::parameters::{B, REGULAR, SPARSE};
    pub use crate::unchecked::{affine_unchecked, point_unchecked, to_affine_unchecked};
    pub use crate::xyzz::Xyzz;
}
