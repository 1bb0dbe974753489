//! Stands in for `parameters`, so that the code runs on a small subgroup of another curve over the same field.
//! Parsing does not check membership of the subgroup.
//!
//! For `cargo xtask audit` alone, which names a folder of constants in `FASTK1_SMALL_GROUP`. It is **not secure**.

// B, GENERATOR, REGULAR and SPARSE. In the smallest groups the digit sets stop before an entry would be infinite.
include!(concat!(env!("FASTK1_SMALL_GROUP"), "/curve.rs"));

pub const WIDTH: usize = 2;
pub const ODD_MULTIPLES: &[u8; 64 << WIDTH] = include_bytes!(concat!(env!("FASTK1_SMALL_GROUP"), "/odd.bin"));
