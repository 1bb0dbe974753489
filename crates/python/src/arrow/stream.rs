//! Drives an Arrow C stream. `arrow-array`'s own reader imports every column, and fails on types that a scan never reads,
//! such as some of Polars's.

#![allow(unsafe_code)]

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type};
use arrow_array::{ArrayRef, ffi_stream::FFI_ArrowArrayStream, make_array};
use arrow_schema::DataType;
use pyo3::exceptions::{PyOSError, PyTypeError, PyValueError};
use pyo3::{prelude::*, types::PyCapsule};
use std::ffi::{CStr, c_int};

pub struct Stream(FFI_ArrowArrayStream);

/// Some columns of an array of structs.
pub struct Batch {
    /// They borrow the memory of `whole`, and are dropped before it.
    columns: Vec<ArrayRef>,
    whole: FFI_ArrowArray,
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
        let place = capsule.pointer_checked(Some(c"arrow_array_stream"))?.cast();
        // SAFETY: a capsule of that name holds a stream. This marks it as released there, so the capsule leaves it to us.
        let stream = unsafe { FFI_ArrowArrayStream::from_raw(place.as_ptr()) };
        stream
            .release()
            .map(|_| Stream(stream))
            .ok_or_else(|| PyValueError::new_err("the Arrow stream has been consumed"))
    }

    pub fn schema(&mut self) -> PyResult<FFI_ArrowSchema> {
        self.get(self.0.get_schema(), FFI_ArrowSchema::empty())
    }

    /// # Safety
    ///
    /// The stream's schema is a struct with these types at these places.
    pub unsafe fn next(&mut self, columns: &[(usize, DataType)]) -> PyResult<Option<Batch>> {
        let whole = self.get(self.0.get_next(), FFI_ArrowArray::empty())?;
        if whole.is_released() {
            return Ok(None);
        }
        // SAFETY: the copy releases nothing, the batch keeps its owner, and the caller vouches for its type.
        let import = |(place, kind): &(usize, DataType)| unsafe {
            let mut child = std::mem::ManuallyDrop::new(std::ptr::read(whole.child(*place)));
            child.set_release(None);
            from_ffi_and_data_type(std::mem::ManuallyDrop::into_inner(child), kind.clone())
                .map(make_array)
                .map_err(failed)
        };
        Ok(Some(Batch { columns: columns.iter().map(import).collect::<PyResult<_>>()?, whole }))
    }

    fn get<T>(
        &mut self,
        callback: Option<unsafe extern "C" fn(*mut FFI_ArrowArrayStream, *mut T) -> c_int>,
        mut out: T,
    ) -> PyResult<T> {
        // SAFETY: the callback is this stream's own, which is not released.
        if callback.is_some_and(|callback| unsafe { callback(&mut self.0, &mut out) } == 0) {
            return Ok(out);
        }
        // After a failure its contents mean nothing.
        std::mem::forget(out);
        // SAFETY: the last call has failed, and the message is copied before the next.
        let cause = self.0.get_last_error().and_then(|last_error| unsafe {
            last_error(&mut self.0).as_ref().map(|text| CStr::from_ptr(text).to_string_lossy().into_owned())
        });
        Err(failed(cause.unwrap_or_default()))
    }
}

impl Batch {
    pub fn len(&self) -> usize {
        self.whole.len()
    }

    /// Each column with a row's index in it, unless the whole row is null.
    pub fn row(&self, row: usize) -> Option<impl Iterator<Item = (&dyn arrow_array::Array, usize)>> {
        let index = self.whole.offset().checked_add(row).filter(|_| row < self.len())?;
        let bits = (self.whole.null_count_opt() != Some(0))
            .then(|| self.whole.buffer(0))
            .filter(|bits| !bits.is_null());
        // SAFETY: a struct's one buffer has a bit for each of its places.
        let is_valid = bits.is_none_or(|bits| unsafe { *bits.add(index / 8) } >> (index % 8) & 1 == 1);
        is_valid.then(|| self.columns.iter().map(move |column| (&**column, index)))
    }
}

fn failed(cause: impl std::fmt::Display) -> PyErr {
    PyOSError::new_err(format!("the Arrow stream failed, so a payment may be missed: {cause}"))
}
