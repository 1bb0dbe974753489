//! The shapes of the tables for k·G.

const LARGE: bool = cfg!(feature = "large-tables") || fastk1_group::backend::PREFERS_SPEED;

/// The bits in a window.
pub const W: usize = if LARGE { 6 } else { 3 };

/// The entries for each window.
pub const ENTRIES: usize = 1 << (W - 1);

const BYTES: usize = if LARGE { 43 } else { 86 } * ENTRIES * 64;

/// The table's bytes.
pub const WINDOWS: &[u8; BYTES] = {
    let bytes: &[u8] = if LARGE {
        include_bytes!("../tables/windows-6.bin")
    } else {
        include_bytes!("../tables/windows-3.bin")
    };
    assert!(bytes.len() == BYTES);
    bytes.first_chunk().unwrap()
};

/// The bits in a window of the table whose windows are dealt among the lanes.
pub const DEALT_W: usize = 4;

/// The entries for each of its windows.
pub const DEALT_ENTRIES: usize = 1 << (DEALT_W - 1);

/// The windows in a lane.
pub const ROUNDS: usize = 8;

/// Its bytes.
pub const DEALT: &[u8; 8 * ROUNDS * DEALT_ENTRIES * 64] = include_bytes!("../tables/dealt-4.bin");

/// The same as the first three for long batches in four or more lanes. Where it is not worth its size, it is empty.
#[cfg(feature = "alloc")]
pub mod wide {
    pub const W: usize = 8;
    pub const ENTRIES: usize = 1 << (W - 1);
    pub const WINDOWS: &[u8] = if super::LARGE && cfg!(target_arch = "x86_64") {
        include_bytes!("../tables/windows-8.bin")
    } else {
        &[]
    };
}
