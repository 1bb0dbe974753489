//! The module's one export, its two imports, and what stands in for the standard library.
//!
//! No secret outlives a call: the heap is wiped here as it is freed, and the package wipes the whole stack.

#![allow(unsafe_code)]

use core::alloc::{GlobalAlloc, Layout};
use dlmalloc::GlobalDlmalloc;

#[link(wasm_import_module = "fastk1")]
// SAFETY: the package gives both functions these signatures.
unsafe extern "C" {
    /// Writes the request, whose length was passed to [`call`].
    fn write_request(start: *mut u8);
    /// Copies the reply out.
    fn read_reply(start: *const u8, length: usize);
}

// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn call(length: usize) {
    let mut request = alloc::vec![0; length];
    // SAFETY: it writes `length` bytes.
    unsafe { write_request(request.as_mut_ptr()) };
    let reply = crate::respond(&request);
    // SAFETY: it reads these bytes only.
    unsafe { read_reply(reply.as_ptr(), reply.len()) };
}

/// Wipes each block that it frees. The provided `realloc` copies and frees, so it leaves nothing behind either.
struct Wiping;

#[global_allocator]
static ALLOCATOR: Wiping = Wiping;

// SAFETY: every block comes from dlmalloc, and goes back to it.
unsafe impl GlobalAlloc for Wiping {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        unsafe { GlobalDlmalloc.alloc(layout) }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block is live, and has this layout.
        unsafe {
            block.write_bytes(0, layout.size());
            GlobalDlmalloc.dealloc(core::hint::black_box(block), layout);
        }
    }
}

/// No input panics, but memory can run out. The package then wipes the instance and makes another.
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
