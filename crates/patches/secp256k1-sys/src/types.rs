//! C's types, under the names that the functions use.

#![allow(non_camel_case_types)]

pub use core::ffi::c_void;

/// `char`, taken as signed on every platform.
pub type c_char = i8;
/// `unsigned char`.
pub type c_uchar = u8;
/// `int`.
pub type c_int = i32;
/// `unsigned int`.
pub type c_uint = u32;
/// `size_t`.
pub type size_t = usize;

/// The unit of a buffer that is aligned for a context.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct AlignedType {
    _room: [u8; 16],
}

impl AlignedType {
    /// A unit of zeros.
    pub const ZERO: Self = AlignedType { _room: [0; 16] };

    /// [`ZERO`](Self::ZERO).
    pub fn zeroed() -> Self {
        Self::ZERO
    }
}

/// `secp256k1` calls it to compare these types with the C compiler's. Here there is no such compiler.
#[cfg(target_arch = "wasm32")]
pub fn sanity_checks_for_wasm() {}
