//! Deliberate leaks. A check must report each, or its silence on the real operations would mean nothing.

use crate::probe::{Flow, Operation, Probe};
use core::hint::black_box;

/// The leaks that need no crate above `base`.
pub const ALL: &[Operation] = &[
    Operation { name: "a secret branch", flow: Flow::Fixed, run: |probe| branch(probe.bytes(0)[31]) },
    Operation { name: "a secret index", flow: Flow::Fixed, run: index },
];

/// Branches on the lowest bit. A call cannot be turned into a conditional move.
pub fn branch(byte: u8) {
    if byte & 1 != 0 {
        black_box((|| ()) as fn())();
    }
}

fn index(probe: &mut Probe) {
    keep!(probe: black_box(&[0u8; 256])[usize::from(probe.bytes(0)[31])]);
}
