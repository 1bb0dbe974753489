//! Keeps an unoptimised build's stack frames small.
//!
//! At opt-level 0 the compiler obeys `#[inline(always)]` but shares no stack slots, so a frame holds every temporary
//! of every inlined step: a megabyte for a formula in lanes. No `cfg` tells that level apart, and it can differ between
//! the crate that defines a generic function and the one that compiles it. So the optimiser itself makes the choice.

/// Calls `f` through a pointer, which any optimisation sees through. So it runs in place in an optimised build, with the
/// caller's CPU features, and in a frame of its own in an unoptimised one. Mark the closure `#[inline(always)]`.
#[inline(always)]
pub fn through_pointer<R, F: FnOnce() -> R>(f: F) -> R {
    #[inline(always)]
    fn call<R>(f: impl FnOnce() -> R) -> R {
        f()
    }
    // Even at opt-level 0, a pointer that is not in memory becomes a direct call.
    let pointer: [fn(F) -> R; 1] = [call];
    pointer[0](f)
}
