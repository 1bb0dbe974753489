#![doc = include_str!("../README.md")]
#![no_std]

/// Evaluates an expression in place in an optimised build, and in a stack frame of its own in an unoptimised one.
///
/// It belongs to [`backend`], and like it is outside the compatibility promise.
#[macro_export]
macro_rules! framed {
    ($step:expr) => {
        $crate::backend::through_pointer(
            #[inline(always)]
            || $step,
        )
    };
}

pub mod backend;
mod element;
mod lanes;
mod power;

pub use element::FieldElement;
