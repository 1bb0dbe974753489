//! Stands in for `parameters`, with windows narrow enough for a group of 7 points.
//!
//! For `cargo xtask audit` alone, which names a folder of constants in `FASTK1_SMALL_GROUP`. It is **not secure**.

use crate::windows::Digits;

pub const W: usize = 2;
/// A lookup needs four entries, so each window's two are repeated.
pub const ENTRIES: usize = 4;
pub const WINDOWS: &[u8; Digits::COUNT * ENTRIES * 64] =
    include_bytes!(concat!(env!("FASTK1_SMALL_GROUP"), "/windows.bin"));
