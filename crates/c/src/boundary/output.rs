use super::Handle;
use fastk1_bip32::SecretText;
use fastk1_keys::SecretBytes;
use std::{ffi::c_void, ptr};
use zeroize::{Zeroize, Zeroizing};

/// Bytes or text that the library has allocated. Start with `{0}`, so that it can be freed even after a failure.
#[repr(C)]
pub struct fastk1_buffer {
    /// The contents. A NUL follows them, so text is a C string.
    pub data: *mut u8,
    /// The number of bytes, without that NUL. Do not change it.
    pub len: usize,
}

/// Wipes and frees a buffer's contents, and leaves it `{0}`. It does nothing to a null pointer or to `{0}`.
///
/// # Safety
///
/// The buffer is null, `{0}`, or as this library wrote it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_buffer_free(buffer: *mut fastk1_buffer) {
    // SAFETY: the caller vouches for the buffer, whose contents are then a box with one more byte than `len`.
    unsafe {
        if !buffer.is_null() {
            let fastk1_buffer { data, len } = buffer.replace(fastk1_buffer { data: ptr::null_mut(), len: 0 });
            if !data.is_null() {
                Box::from_raw(ptr::slice_from_raw_parts_mut(data, len + 1)).zeroize();
            }
        }
    }
}

impl fastk1_buffer {
    fn copy_of(bytes: &[u8]) -> Self {
        let mut contents = vec![0; bytes.len() + 1].into_boxed_slice();
        contents[..bytes.len()].copy_from_slice(bytes);
        fastk1_buffer { data: Box::into_raw(contents).cast(), len: bytes.len() }
    }
}

/// What can be handed to C.
pub trait Output {
    type C;

    fn into_c(self) -> Self::C;
}

macro_rules! outputs {
    ($([$($generics:tt)*] $type:ty => $c:ty: |$value:ident| $convert:expr;)*) => {$(
        impl<$($generics)*> Output for $type {
            type C = $c;

            fn into_c(self) -> $c {
                let $value = self;
                $convert
            }
        }
    )*};
}

outputs! {
    [] bool => bool: |flag| flag;
    [] u32 => u32: |number| number;
    [] u64 => u64: |number| number;
    [const N: usize] [u8; N] => [u8; N]: |bytes| bytes;
    [const N: usize] SecretBytes<N> => [u8; N]: |secret| *secret.as_bytes();
    [] Vec<u8> => fastk1_buffer: |bytes| fastk1_buffer::copy_of(&Zeroizing::new(bytes));
    [] String => fastk1_buffer: |text| text.into_bytes().into_c();
    [] SecretText => fastk1_buffer: |text| fastk1_buffer::copy_of(text.as_bytes());
    [T: Handle] Box<T> => *mut T: |handle| Box::into_raw(handle);
}

/// A function's `N` outputs.
pub trait Outputs<const N: usize> {
    /// # Safety
    ///
    /// Each pointer may be written with the C form of its output.
    unsafe fn write(self, pointers: [*mut c_void; N]);
}

impl<T: Output> Outputs<1> for T {
    unsafe fn write(self, [pointer]: [*mut c_void; 1]) {
        // SAFETY: the caller vouches for the pointer.
        unsafe { pointer.cast::<T::C>().write_unaligned(self.into_c()) }
    }
}

macro_rules! tuples {
    ($($count:literal: $($type:ident $index:tt)*;)*) => {$(
        impl<$($type: Output),*> Outputs<$count> for ($($type,)*) {
            unsafe fn write(self, _pointers: [*mut c_void; $count]) {
                // SAFETY: the caller vouches for each pointer.
                $(unsafe { Outputs::write(self.$index, [_pointers[$index]]) };)*
            }
        }
    )*};
}

tuples! {
    0: ;
    2: A 0 B 1;
    3: A 0 B 1 C 2;
    6: A 0 B 1 C 2 D 3 E 4 F 5;
}
