//! Hints to the cache.

const HAS_HINT: bool = cfg!(all(target_arch = "x86_64", target_feature = "sse2"));

/// Starts to bring a word at a public address into the cache.
#[inline(always)]
pub fn prefetch_vartime(place: &impl Copy) {
    if HAS_HINT {
        prefetch_whole(place)
    } else {
        core::hint::black_box(*place);
    }
}

/// Starts to bring a value at a public address into the cache, all of it if it starts a line, on x86-64.
/// Elsewhere it does nothing.
#[inline(always)]
#[allow(unused_variables)]
pub fn prefetch_whole<T>(value: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    for offset in (0..size_of::<T>()).step_by(64) {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every such CPU has the instruction, which changes nothing that a program can see.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(value).cast::<i8>().wrapping_add(offset)) };
    }
}
