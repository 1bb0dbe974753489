//! Stands in for the C library's comparisons, as valgrind does. Those read past the end of their operands, and drop the other
//! bytes by arithmetic or masks that the taint cannot see through.

#![allow(unsafe_code)]

use std::ffi::c_int;

/// # Safety
///
/// Both pointers may be read for this length.
#[unsafe(no_mangle)]
#[unsafe(naked)]
unsafe extern "C" fn memcmp(first: *const u8, second: *const u8, length: usize) -> c_int {
    // In assembly, as the compiler could turn a loop into a call of this function.
    std::arch::naked_asm!(
        "xor eax, eax",
        "2:",
        "sub rdx, 1",
        "jb 3f",
        "movzx eax, byte ptr [rdi]",
        "movzx ecx, byte ptr [rsi]",
        "inc rdi",
        "inc rsi",
        "sub eax, ecx",
        "je 2b",
        "3:",
        "ret",
    )
}

/// # Safety
///
/// As for [`memcmp`].
#[unsafe(no_mangle)]
unsafe extern "C" fn bcmp(first: *const u8, second: *const u8, length: usize) -> c_int {
    // SAFETY: the caller vouches for them.
    unsafe { memcmp(first, second, length) }
}
