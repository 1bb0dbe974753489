//! What a call leaves below the stack pointer.

#![allow(unsafe_code)]

use std::hint::black_box;

const PAINT: u8 = 0xa5;
const DEPTH: usize = 512 << 10;

/// The stack that `operation` used, as it left it.
#[inline(never)]
pub fn record(operation: &mut dyn FnMut()) -> Vec<u8> {
    let mut copy = vec![0; DEPTH];
    let bottom: *const u8 = std::ptr::with_exposed_provenance(paint());
    black_box(operation)();
    // In a release build this loop makes no call, which would overwrite the evidence.
    for (i, byte) in copy.iter_mut().enumerate() {
        // SAFETY: Rust does not define a read of a dead frame. It holds on the machine: `paint` has mapped these
        // pages of this thread's stack, and a volatile read is done as written.
        *byte = unsafe { bottom.add(i).read_volatile() };
    }
    let untouched = copy.iter().take_while(|&&byte| byte == PAINT).count();
    assert!(untouched > 0, "the operation used more than {DEPTH} bytes of stack");
    copy.split_off(untouched)
}

/// Fills the space of the caller's next call, and returns its lowest address.
#[inline(never)]
fn paint() -> usize {
    let mut frame = [PAINT; DEPTH];
    black_box(&mut frame).as_ptr().expose_provenance()
}
