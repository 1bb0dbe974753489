//! The structures of Arrow's C data and C stream interfaces.
//!
//! They carry no sizes of buffers, so a consumer can only trust the producer to follow the specification. Every
//! value here has come from a producer. One that is owned is released when dropped; a child belongs to its parent.

#![allow(unsafe_code)]

use pyo3::exceptions::{PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::{mem, ptr};

#[repr(C)]
pub struct Schema {
    format: *const c_char,
    name: *const c_char,
    metadata: *const c_char,
    flags: i64,
    n_children: i64,
    children: *const *const Schema,
    dictionary: *const Schema,
    release: Option<unsafe extern "C" fn(*mut Schema)>,
    private_data: *mut c_void,
}

#[repr(C)]
pub struct Array {
    length: i64,
    null_count: i64,
    offset: i64,
    n_buffers: i64,
    n_children: i64,
    buffers: *const *const u8,
    children: *const *const Array,
    dictionary: *const Array,
    release: Option<unsafe extern "C" fn(*mut Array)>,
    private_data: *mut c_void,
}

type Get<T> = Option<unsafe extern "C" fn(*mut Stream, *mut T) -> c_int>;

#[repr(C)]
pub struct Stream {
    get_schema: Get<Schema>,
    get_next: Get<Array>,
    get_last_error: Option<unsafe extern "C" fn(*mut Stream) -> *const c_char>,
    release: Option<unsafe extern "C" fn(*mut Stream)>,
    private_data: *mut c_void,
}

macro_rules! owned {
    ($($name:ident),*) => {$(
        // SAFETY: the interfaces tie nothing to a thread; they only forbid calls at the same time.
        unsafe impl Send for $name {}

        impl Drop for $name {
            fn drop(&mut self) {
                if let Some(release) = self.release {
                    // SAFETY: it is ours, and a structure that has been released has no callback.
                    unsafe { release(self) }
                }
            }
        }
    )*};
}

owned!(Schema, Array, Stream);

/// The pointer at `index`, unless it is null or beyond the `count` of them.
///
/// # Safety
///
/// `pointers` must point to `count` pointers.
unsafe fn nth<T>(pointers: *const *const T, count: i64, index: usize) -> Option<*const T> {
    // SAFETY: the index is below the count.
    (index < count.try_into().ok()?).then(|| unsafe { *pointers.add(index) }).filter(|it| !it.is_null())
}

/// # Safety
///
/// The pointer must be null, or to a C string that lives for `'a`.
unsafe fn text<'a>(pointer: *const c_char) -> &'a str {
    // SAFETY: the caller's promise.
    if pointer.is_null() { "" } else { unsafe { CStr::from_ptr(pointer) }.to_str().unwrap_or_default() }
}

impl Stream {
    /// Asks an object for its stream, and moves that out of its capsule.
    pub fn take(data: &Bound<'_, PyAny>) -> PyResult<Self> {
        let Some(export) = data.getattr_opt("__arrow_c_stream__")? else {
            let kind = data.get_type().name()?;
            return Err(PyTypeError::new_err(format!(
                "a {kind} is not Arrow data: it has no __arrow_c_stream__"
            )));
        };
        let capsule = export.call0()?.cast_into::<PyCapsule>()?;
        let place = capsule.pointer_checked(Some(c"arrow_array_stream"))?.cast::<Stream>();
        // SAFETY: a capsule of that name holds a stream. Zeros mark it as released, so the capsule leaves it to us.
        let stream = unsafe { place.replace(mem::zeroed()) };
        if stream.release.is_some() {
            Ok(stream)
        } else {
            Err(PyValueError::new_err("the Arrow stream has been consumed"))
        }
    }

    pub fn schema(&mut self) -> PyResult<Schema> {
        // SAFETY: zeros are a released schema.
        self.get(self.get_schema, unsafe { mem::zeroed() })
    }

    pub fn next(&mut self) -> PyResult<Option<Array>> {
        // SAFETY: zeros are a released array, which is also how a stream ends.
        let array = self.get(self.get_next, unsafe { mem::zeroed() })?;
        Ok(array.release.is_some().then_some(array))
    }

    fn get<T>(&mut self, callback: Get<T>, mut out: T) -> PyResult<T> {
        // SAFETY: the callback is this stream's own, which is not released.
        if callback.is_some_and(|callback| unsafe { callback(self, &mut out) } == 0) {
            return Ok(out);
        }
        // After a failure its contents mean nothing.
        mem::forget(out);
        // SAFETY: the last call has failed, and the message is copied before the next.
        let cause = unsafe { text(self.get_last_error.map_or(ptr::null(), |last_error| last_error(self))) };
        Err(PyOSError::new_err(format!("the Arrow stream failed, so a payment may be missed: {cause}")))
    }
}

impl Schema {
    pub fn format(&self) -> &str {
        // SAFETY: a schema owns its strings.
        unsafe { text(self.format) }
    }

    pub fn name(&self) -> &str {
        // SAFETY: a schema owns its strings.
        unsafe { text(self.name) }
    }

    pub fn children(&self) -> impl Iterator<Item = &Schema> {
        // SAFETY: a schema owns this many children.
        (0..).map_while(|i| unsafe { nth(self.children, self.n_children, i)?.as_ref() })
    }

    pub fn dictionary(&self) -> Option<&Schema> {
        // SAFETY: a schema owns its dictionary, if it has one.
        unsafe { self.dictionary.as_ref() }
    }
}

impl Array {
    pub fn len(&self) -> usize {
        self.length.try_into().unwrap_or(0)
    }

    /// The place after the last item's, in the buffers.
    pub fn end(&self) -> Option<usize> {
        usize::try_from(self.offset).ok()?.checked_add(self.len())
    }

    /// An item's place in the buffers, which a slice shares with its whole. `None` for a null, or no such item.
    ///
    /// # Safety
    ///
    /// The first buffer, if there is one, must be a validity bitmap. Only unions have another.
    pub unsafe fn place(&self, index: usize) -> Option<usize> {
        let place = self.end()? - self.len().checked_sub(index).filter(|&rest| rest > 0)?;
        match self.buffer(0).filter(|_| self.null_count != 0) {
            // SAFETY: the bitmap has a bit for every place.
            Some(bits) => (unsafe { *bits.add(place / 8) } >> (place % 8) & 1 == 1).then_some(place),
            None => Some(place),
        }
    }

    pub fn buffer_count(&self) -> usize {
        self.n_buffers.try_into().unwrap_or(0)
    }

    pub fn buffer(&self, index: usize) -> Option<*const u8> {
        // SAFETY: an array has this many buffers.
        unsafe { nth(self.buffers, self.n_buffers, index) }
    }

    pub fn child(&self, index: usize) -> Option<&Array> {
        // SAFETY: an array owns this many children.
        unsafe { nth(self.children, self.n_children, index)?.as_ref() }
    }

    pub fn dictionary(&self) -> Option<&Array> {
        // SAFETY: an array owns its dictionary, if it has one.
        unsafe { self.dictionary.as_ref() }
    }
}
