//! What `libfastk1` and `libfastk1_gpu` do at every call from C: check its pointers, let no panic out, and clear the stack.
//!
//! **It is outside the compatibility promise**, and may change in any release: pin the exact version.

#![allow(unsafe_code)]

use fastk1_ct::backend::{Depth, guard};
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::slice;

/// UTF-8 that ends in NUL.
pub type Text = [c_char; 256];

/// As many whole characters as fit before a NUL.
pub fn text(text: &str) -> Text {
    let len = (0..size_of::<Text>()).rfind(|&len| text.is_char_boundary(len)).unwrap_or(0);
    std::array::from_fn(|index| if index < len { text.as_bytes()[index] as c_char } else { 0 })
}

/// Runs the body of an exported function. It gives 0, or a failure's status with its cause in `message`, or for a panic
/// the status `internal`.
///
/// # Safety
///
/// `message` is null or may be written.
pub unsafe fn call(
    message: *mut Text,
    internal: i32,
    body: impl FnOnce() -> Result<(), (i32, String)>,
) -> i32 {
    // A panic's own words could hold a secret.
    let panicked = |_| Err((internal, "the library panicked, which is a fault in it".into()));
    // Only the status leaves the guard: the unused bytes of an outcome could be a secret's.
    guard(Depth::Ladder, || {
        let Err((status, cause)) = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(panicked) else {
            return 0;
        };
        if !message.is_null() {
            // SAFETY: it is not null, and the caller vouches for the rest.
            unsafe { message.write(text(&cause)) };
        }
        status
    })
}

/// Why a pointer and a count cannot be an array's. An empty one may have any pointer.
pub fn check<T>(start: *const T, count: usize) -> Result<(), &'static str> {
    let bytes = count.checked_mul(size_of::<T>()).filter(|&bytes| bytes <= isize::MAX as usize);
    match bytes.and_then(|bytes| start.addr().checked_add(bytes)) {
        _ if count == 0 => Ok(()),
        _ if start.is_null() => Err("the pointer is null"),
        None => Err("the length overflows"),
        _ if !start.is_aligned() => Err("the pointer is not aligned"),
        Some(_) => Ok(()),
    }
}

/// An array from C.
///
/// # Safety
///
/// If the pointer and the count pass [`check`], they are an array's, which nothing changes during `'a`.
pub unsafe fn array<'a, T>(start: *const T, count: usize) -> Result<&'a [T], &'static str> {
    check(start, count)?;
    // SAFETY: the pointer is aligned and not null, the size is possible, and the caller vouches for the rest.
    Ok(if count == 0 { &[] } else { unsafe { slice::from_raw_parts(start, count) } })
}

/// Drops what C held by a pointer.
///
/// # Safety
///
/// The handle is null, or came from `Box::into_raw` and is not used again.
pub unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: the caller vouches for it.
        let handle = unsafe { Box::from_raw(handle) };
        let _ = catch_unwind(AssertUnwindSafe(|| drop(handle)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{ffi::CStr, ptr};

    fn outcome(body: impl FnOnce() -> Result<(), (i32, String)>) -> (i32, String) {
        let mut message = [1; 256];
        // SAFETY: the message is live, and a failure ends it in NUL.
        unsafe { (call(&mut message, 6, body), CStr::from_ptr(message.as_ptr()).to_str().unwrap().into()) }
    }

    #[test]
    fn a_panic_becomes_a_status_and_keeps_its_words_to_itself() {
        let (status, message) = outcome(|| panic!("a secret"));
        assert!(status == 6 && message.contains("panicked") && !message.contains("secret"));
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        assert_eq!(outcome(|| Err((1, "é".repeat(200)))), (1, "é".repeat(127)));
    }

    #[test]
    fn only_a_possible_array_passes() {
        let at = ptr::without_provenance::<u32>;
        assert_eq!([check(at(0), 0), check(at(4), 9)], [Ok(()); 2]);
        assert_eq!(check(at(0), 1), Err("the pointer is null"));
        assert_eq!(check(at(2), 1), Err("the pointer is not aligned"));
        for (start, count) in [(4, usize::MAX / 4 + 1), (4, usize::MAX / 8 + 1), (usize::MAX - 3, 1)] {
            assert_eq!(check(at(start), count), Err("the length overflows"));
        }
    }
}
