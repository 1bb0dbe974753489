//! The shape of the table for k·G.

/// The bits in a window.
pub const W: usize = if cfg!(feature = "large-tables") { 6 } else { 3 };

/// The entries for each window.
pub const ENTRIES: usize = 1 << (W - 1);

/// The table's bytes.
#[cfg(feature = "large-tables")]
pub const WINDOWS: &[u8; 43 * ENTRIES * 64] = include_bytes!("../tables/windows-6.bin");
/// The table's bytes.
#[cfg(not(feature = "large-tables"))]
pub const WINDOWS: &[u8; 86 * ENTRIES * 64] = include_bytes!("../tables/windows-3.bin");
