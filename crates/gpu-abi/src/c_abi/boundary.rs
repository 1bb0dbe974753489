//! Statuses and byte strings.

use crate::Error;
use std::ffi::c_char;
use std::fmt::Display;
use std::slice;

/// The version of this interface. `fastk1_gpu_abi_version()` must be at least this.
pub const FASTK1_GPU_ABI_VERSION: u32 = 2;

/// Success.
pub const FASTK1_GPU_OK: i32 = 0;
/// A null pointer, a length past a limit, or an unknown constant.
pub const FASTK1_GPU_ERROR_ARGUMENT: i32 = 1;
/// Bytes that are no key, point or scalar, where there is no verdict to say so.
pub const FASTK1_GPU_ERROR_INVALID: i32 = 2;
/// A driver or its compiler failed.
pub const FASTK1_GPU_ERROR_SYSTEM: i32 = 5;
/// A fault in this library.
pub const FASTK1_GPU_ERROR_INTERNAL: i32 = 6;
/// The back end has no driver, compiler or device here.
pub const FASTK1_GPU_ERROR_UNAVAILABLE: i32 = 16;
/// A device failed a known-answer test, or returned what no correct kernel could.
pub const FASTK1_GPU_ERROR_WRONG_ANSWER: i32 = 17;

/// The cause of a failure.
#[repr(C)]
pub struct fastk1_gpu_error {
    /// UTF-8 that ends in NUL, and holds no secret.
    pub message: [c_char; 256],
}

/// Bytes that the caller owns.
#[repr(C)]
pub struct fastk1_gpu_bytes {
    /// May be null if there are none.
    pub data: *const u8,
    /// Their number.
    pub len: usize,
}

/// The library's release, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn fastk1_gpu_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The version of the interface that the library has.
#[unsafe(no_mangle)]
pub extern "C" fn fastk1_gpu_abi_version() -> u32 {
    FASTK1_GPU_ABI_VERSION
}

/// Static text for any status.
#[unsafe(no_mangle)]
pub extern "C" fn fastk1_gpu_status_text(status: i32) -> *const c_char {
    let text = match status {
        FASTK1_GPU_OK => c"success",
        FASTK1_GPU_ERROR_ARGUMENT => c"wrong argument",
        FASTK1_GPU_ERROR_INVALID => c"invalid encoding",
        FASTK1_GPU_ERROR_SYSTEM => c"driver failure",
        FASTK1_GPU_ERROR_INTERNAL => c"internal error",
        FASTK1_GPU_ERROR_UNAVAILABLE => c"back end not available",
        FASTK1_GPU_ERROR_WRONG_ANSWER => c"wrong answer from a device",
        _ => c"unknown status",
    };
    text.as_ptr()
}

pub(super) struct Failure(i32, String);

pub(super) type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn argument(name: &str, cause: impl Display) -> Self {
        Self(FASTK1_GPU_ERROR_ARGUMENT, format!("{name}: {cause}"))
    }

    pub fn invalid(name: impl Display, cause: impl Display) -> Self {
        Self(FASTK1_GPU_ERROR_INVALID, format!("{name}: {cause}"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Unavailable { .. } => FASTK1_GPU_ERROR_UNAVAILABLE,
            Error::Driver { .. } | Error::Compiler { .. } => FASTK1_GPU_ERROR_SYSTEM,
            Error::WrongAnswer { .. } => FASTK1_GPU_ERROR_WRONG_ANSWER,
            Error::UnknownBackend(_) | Error::TooLarge { .. } | Error::InvalidInput(_) => {
                FASTK1_GPU_ERROR_ARGUMENT
            }
        };
        Self(status, error.to_string())
    }
}

/// Runs the body of an exported function, and lets no panic out.
///
/// # Safety
///
/// `error` is null or may be written.
pub(super) unsafe fn guard(error: *mut fastk1_gpu_error, body: impl FnOnce() -> Result<()>) -> i32 {
    let body = || body().map_err(|Failure(status, cause)| (status, cause));
    // SAFETY: the caller's contract, as an error is its message.
    unsafe { fastk1_boundary::call(error.cast(), FASTK1_GPU_ERROR_INTERNAL, body) }
}

fn check<T>(name: &str, start: *const T, count: usize) -> Result<()> {
    fastk1_boundary::check(start, count).map_err(|cause| Failure::argument(name, cause))
}

/// # Safety
///
/// Unless it is null, `start` points to `count` items, which do not change for `'a`.
pub(super) unsafe fn array<'a, T>(name: &str, start: *const T, count: usize) -> Result<&'a [T]> {
    // SAFETY: the caller's contract.
    unsafe { fastk1_boundary::array(start, count) }.map_err(|cause| Failure::argument(name, cause))
}

/// # Safety
///
/// Unless it is null, `start` points to `count` items, which nothing else uses for `'a`.
pub(super) unsafe fn array_mut<'a, T>(name: &str, start: *mut T, count: usize) -> Result<&'a mut [T]> {
    check(name, start, count)?;
    // SAFETY: the caller's contract, and the check.
    Ok(if count == 0 { &mut [] } else { unsafe { slice::from_raw_parts_mut(start, count) } })
}

/// # Safety
///
/// As for [`array`], with one item.
pub(super) unsafe fn one<'a, T>(name: &str, start: *const T) -> Result<&'a T> {
    // SAFETY: the caller's contract.
    unsafe { Ok(&array(name, start, 1)?[0]) }
}

/// Converts a batch's items.
///
/// # Safety
///
/// As for [`array`].
pub(super) unsafe fn each<'a, T: 'a, U>(
    items: *const T,
    count: usize,
    convert: impl Fn(&'a T) -> Result<U>,
) -> Result<Vec<U>> {
    let numbered = |(index, item)| {
        convert(item).map_err(|Failure(status, cause)| Failure(status, format!("item {index}: {cause}")))
    };
    // SAFETY: the caller's contract.
    let items = unsafe { array("items", items, count) }?;
    // All at once, since growing would leave copies of secret items behind.
    let mut converted = Vec::new();
    converted
        .try_reserve_exact(count)
        .map_err(|_| Failure::argument("items", "there is no memory for so many"))?;
    items.iter().enumerate().map(numbered).try_for_each(|item| item.map(|item| converted.push(item)))?;
    Ok(converted)
}

impl fastk1_gpu_bytes {
    /// # Safety
    ///
    /// As for [`array`], with these two fields.
    pub(super) unsafe fn get(&self, name: &str) -> Result<&[u8]> {
        // SAFETY: the caller's contract.
        unsafe { array(name, self.data, self.len) }
    }
}

/// An output that has been checked, and that may be uninitialised.
pub(super) struct Output<T>(*mut T, usize);

impl<T> Output<T> {
    /// # Safety
    ///
    /// Unless it is null, `start` has room for `count` items until they are written.
    pub unsafe fn new(name: &str, start: *mut T, count: usize) -> Result<Self> {
        check(name, start, count).map(|()| Self(start, count))
    }

    /// Writes as many values as there is room for.
    pub fn fill(self, values: impl IntoIterator<Item = impl Into<T>>) -> Result<()> {
        for (index, value) in (0..self.1).zip(values) {
            // SAFETY: `new` has checked the pointer, and its caller's contract gives the room.
            unsafe { self.0.add(index).write(value.into()) };
        }
        Ok(())
    }
}

impl<T> Output<*mut T> {
    pub fn give(self, handle: T) -> Result<()> {
        self.fill([Box::into_raw(Box::new(handle))])
    }
}
