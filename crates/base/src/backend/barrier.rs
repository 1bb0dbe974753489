//! What keeps the optimiser from seeing a secret's structure, and the one way for a secret to become public.

/// Returns `word`, of which the compiler then knows nothing.
#[inline(always)]
#[allow(unreachable_code)]
pub fn hide(word: isize) -> isize {
    #[cfg(any(
        target_arch = "x86",
        target_arch = "x86_64",
        target_arch = "arm",
        target_arch = "aarch64",
        target_arch = "riscv32",
        target_arch = "riscv64",
        target_arch = "loongarch64",
    ))]
    {
        let mut word = word;
        // SAFETY: the assembly is a comment.
        unsafe {
            core::arch::asm!("/* {0} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags))
        };
        return word;
    }
    // SAFETY: a reference is valid for a read.
    unsafe { core::ptr::read_volatile(&word) }
}

/// Copies one bit of a word to all of them, by shifts whose count is hidden. So the compiler cannot know that a result has
/// only two values.
///
/// A [`hide`] of each result would keep a loop from becoming vector code, and in WebAssembly it is a trip through memory.
#[derive(Clone, Copy)]
pub struct Spreader {
    top: u32,
}

impl Spreader {
    #[inline(always)]
    pub fn new() -> Self {
        Spreader { top: hide(isize::BITS as isize - 1) as u32 }
    }

    /// All ones if `word` is negative. The compiler must not know that it has only a few values.
    #[inline(always)]
    pub fn sign(self, word: isize) -> isize {
        word.wrapping_shr(self.top)
    }

    /// All ones if this bit is set.
    #[inline(always)]
    pub fn bit(self, word: isize, bit: u32) -> isize {
        self.sign(word.wrapping_shl(self.top.wrapping_sub(bit)))
    }
}

/// Marks a value computed from a secret as public. It is the identity; under valgrind it also ends the taint.
#[inline(always)]
pub fn declassify<T: Copy>(value: T) -> T {
    #[cfg(fastk1_valgrind)]
    let value = super::valgrind::public(value);
    value
}
