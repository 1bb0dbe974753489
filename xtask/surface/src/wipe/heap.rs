//! An allocator that keeps a copy of each block as it is freed.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::Mutex;

/// Room for all that one operation frees, as the allocator cannot itself allocate.
const CAPACITY: usize = 64 << 20;

/// Freed blocks, one after another, each padded to whole words.
pub struct Freed {
    pub bytes: Vec<u8>,
    pub blocks: usize,
}

static FREED: Mutex<Option<Freed>> = Mutex::new(None);

/// The runner must make this its global allocator; the controls fail without it.
pub struct Recording;

// SAFETY: every request goes to the system's allocator with its layout unchanged. The default `realloc` frees the
// old block through `dealloc`, so a vector that grows is seen too.
unsafe impl GlobalAlloc for Recording {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller meets the same contract. Zeros keep an earlier owner's bytes out of the record.
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        if let Ok(Some(freed)) = FREED.lock().as_deref_mut() {
            let end = (freed.bytes.len() + layout.size()).next_multiple_of(8);
            if end > CAPACITY {
                // An allocator must not unwind, and a partial record must not pass.
                std::process::abort();
            }
            // SAFETY: the block is still allocated. Volatile reads give the machine's bytes, padding included.
            freed.bytes.extend((0..layout.size()).map(|i| unsafe { pointer.add(i).read_volatile() }));
            freed.bytes.resize(end, 0);
            freed.blocks += 1;
        }
        // SAFETY: the pointer came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Every block that the process frees during `operation`.
pub fn record(operation: &mut dyn FnMut()) -> Freed {
    let empty = Freed { bytes: Vec::with_capacity(CAPACITY), blocks: 0 };
    *FREED.lock().unwrap() = Some(empty);
    operation();
    FREED.lock().unwrap().take().expect("recordings do not nest")
}
