//! Clears what a computation leaves on the stack.

use fastk1_base::Backend;

/// How much stack is cleared. An optimised signing on one lane uses under 3 KiB on x86-64.
const DEPTH: usize = 4 << 10;

/// The same for a batch, and wherever the CPU has lanes, which a protocol may use and whose elements
/// are up to ten times as large.
const DEPTH_IN_LANES: usize = 16 << 10;

/// Calls `f`, and then overwrites the stack that it used, where the compiler has left copies of its secrets.
///
/// This is a best effort: it misses registers, and the deeper frames of an unoptimised build.
#[inline(always)]
pub fn with_wiped_stack<R>(f: impl FnOnce() -> R) -> R {
    // WebAssembly has nine limbs even on one lane.
    wiping(cfg!(target_arch = "wasm32") || Backend::batch() != Backend::single(), f)
}

/// [`with_wiped_stack`] for a batch of k·G.
#[cfg(feature = "alloc")]
#[inline(always)]
pub fn batch_with_wiped_stack<R>(f: impl FnOnce() -> R) -> R {
    wiping(true, f)
}

#[inline(always)]
fn wiping<R>(deeply: bool, f: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn in_a_frame_below<R>(f: impl FnOnce() -> R) -> R {
        f()
    }
    let result = in_a_frame_below(f);
    if deeply {
        zeroize::zeroize_stack::<DEPTH_IN_LANES>();
    } else {
        zeroize::zeroize_stack::<DEPTH>();
    }
    result
}
