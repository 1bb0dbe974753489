//! What keeps the optimiser from seeing a secret's structure, and the one way for a secret to become public.

macro_rules! by_assembly_support {
    ($($arch:literal)|*: { $($with:item)* } else { $($without:item)* }) => {
        #[cfg(all(not(miri), any($(target_arch = $arch),*)))]
        mod implementation { $($with)* }
        #[cfg(not(all(not(miri), any($(target_arch = $arch),*))))]
        mod implementation { $($without)* }
    };
}

by_assembly_support!("x86" | "x86_64" | "arm" | "aarch64" | "riscv32" | "riscv64" | "loongarch64": {
    /// Returns `word`, of which the compiler then knows nothing.
    #[inline(always)]
    pub fn hide(mut word: isize) -> isize {
        // SAFETY: the assembly is a comment.
        unsafe { core::arch::asm!("/* {0} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags)) };
        word
    }

    /// Makes the compiler forget what it knows of `words`.
    #[inline(always)]
    pub fn hide_in_memory(words: &mut [u64]) {
        // SAFETY: the assembly is a comment.
        unsafe { core::arch::asm!("/* {0} */", in(reg) words.as_mut_ptr(), options(nostack, preserves_flags)) };
    }
} else {
    /// Returns `word`, of which the compiler then knows nothing.
    #[inline(always)]
    pub fn hide(word: isize) -> isize {
        // SAFETY: a reference is valid for a read.
        unsafe { core::ptr::read_volatile(&word) }
    }

    /// Makes the compiler forget what it knows of `words`.
    #[inline(always)]
    pub fn hide_in_memory(words: &mut [u64]) {
        for word in words {
            // SAFETY: a reference is valid for a read.
            *word = unsafe { core::ptr::read_volatile(word) };
        }
    }
});

pub use implementation::{hide, hide_in_memory};

/// Marks a value computed from a secret as public. It is the identity; under valgrind it also ends the taint.
#[inline(always)]
pub fn declassify<T: Copy>(value: T) -> T {
    #[cfg(fastk1_valgrind)]
    let value = super::valgrind::public(value);
    value
}
