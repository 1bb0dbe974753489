//! Arguments and errors on their way between the two languages. No message repeats an argument, which may be a
//! secret in the wrong place.

use pyo3::exceptions::{PyOSError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use std::fmt::Display;
use zeroize::Zeroizing;

pyo3::create_exception!(fastk1, Error, PyValueError, "An input is bad. The message names the cause.");
pyo3::create_exception!(
    fastk1,
    RowError,
    Error,
    "A row of a scan is bad, and may hide a payment. `row` is its number, counted from 1."
);

pub fn error(cause: impl Display) -> PyErr {
    Error::new_err(cause.to_string())
}

pub fn fixed<'a, const N: usize>(what: &str, bytes: &'a [u8]) -> PyResult<&'a [u8; N]> {
    bytes.try_into().map_err(|_| error(format!("{what} must have {N} bytes, not {}", bytes.len())))
}

pub fn merkle_root(root: Option<&[u8]>) -> PyResult<Option<&[u8; 32]>> {
    root.map(|root| fixed("the Merkle root", root)).transpose()
}

/// Takes a `bytearray` too, because its owner can wipe it.
pub fn secret(what: &str, object: &Bound<'_, PyAny>) -> PyResult<Zeroizing<Vec<u8>>> {
    if let Ok(bytes) = object.cast::<PyBytes>() {
        Ok(Zeroizing::new(bytes.as_bytes().to_vec()))
    } else if let Ok(bytes) = object.cast::<PyByteArray>() {
        Ok(Zeroizing::new(bytes.to_vec()))
    } else {
        Err(PyTypeError::new_err(format!(
            "{what} must be bytes or a bytearray, not {}",
            object.get_type().name()?
        )))
    }
}

pub fn fill_randomly(bytes: &mut [u8]) -> PyResult<()> {
    getrandom::fill(bytes)
        .map_err(|cause| PyOSError::new_err(format!("the system gave no random bytes: {cause}")))
}

pub fn random() -> PyResult<Zeroizing<[u8; 32]>> {
    let mut bytes = Zeroizing::new([0; 32]);
    fill_randomly(&mut *bytes)?;
    Ok(bytes)
}

/// Reads each item of an iterable. An error says which, as `what` and a number from 0.
pub fn each<'py, T>(
    what: &str,
    items: &Bound<'py, PyAny>,
    read: impl Fn(Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let py = items.py();
    let place = |i: usize, cause: PyErr| {
        let message = format!("{what} {i}: {}", cause.value(py));
        if cause.is_instance_of::<PyTypeError>(py) {
            PyTypeError::new_err(message)
        } else if cause.is_instance_of::<PyValueError>(py) || cause.is_instance_of::<PyOverflowError>(py) {
            Error::new_err(message)
        } else {
            cause
        }
    };
    items.try_iter()?.enumerate().map(|(i, item)| read(item?).map_err(|cause| place(i, cause))).collect()
}

/// What `__reduce__` does for a secret, so that neither `pickle` nor `copy` takes it.
pub fn refuse_copy(class: &str) -> PyResult<()> {
    Err(PyTypeError::new_err(format!("a {class} holds a secret, and cannot be copied or pickled")))
}

/// The choice with this name, in any letter case and with any of ` `, `-` and `_` between its words.
pub fn choose<T: Copy + Display>(what: &str, choices: &[T], name: &str) -> PyResult<T> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '-'], "_");
    let names = Vec::from_iter(choices.iter().map(|choice| plain(&choice.to_string())));
    let found = names.iter().position(|known| *known == plain(name));
    found.map(|i| choices[i]).ok_or_else(|| error(format!("{what} must be one of: {}", names.join(", "))))
}
