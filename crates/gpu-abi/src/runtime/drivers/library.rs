//! Finds a vendor's library, and its functions.

use libloading::Library;
use std::ffi::{CStr, CString, OsString};

/// Loads the first of these that loads, for good: drivers start threads, and do not survive unloading.
pub fn open(candidates: impl IntoIterator<Item = OsString>) -> Option<&'static Library> {
    // SAFETY: the names are those of vendors' libraries, whose initialisers may run at any time.
    let library = candidates.into_iter().find_map(|name| unsafe { Library::new(&name) }.ok())?;
    Some(Box::leak(Box::new(library)))
}

/// A function, with its name for error messages.
#[derive(Clone, Copy)]
pub struct Function<F> {
    pub name: &'static str,
    pub call: F,
}

impl<F: Copy> Function<F> {
    /// # Safety
    ///
    /// `F` is the function's type.
    pub unsafe fn find(library: &'static Library, name: &'static str) -> Result<Self, String> {
        // SAFETY: the caller knows the type, and the library is never unloaded.
        let symbol = unsafe { library.get::<F>(name) }.map_err(|_| format!("its library lacks {name}"))?;
        Ok(Self { name, call: *symbol })
    }
}

/// Declares a table of functions. Each has one name for each vendor that shares the table.
macro_rules! functions {
    (struct $table:ident { $($field:ident = $($name:literal)|+ ($($argument:ty),*) -> $result:ty;)* }) => {
        struct $table {
            $($field: $crate::runtime::drivers::library::Function<
                unsafe extern "system" fn($($argument),*) -> $result
            >,)*
        }

        impl $table {
            fn find(library: &'static libloading::Library, vendor: usize) -> Result<Self, String> {
                use $crate::runtime::drivers::library::Function;
                // SAFETY: the table gives each function the type that its vendor's header does.
                unsafe { Ok(Self { $($field: Function::find(library, [$($name),+][vendor])?,)* }) }
            }
        }
    };
}

/// Calls a function of a table, whose `status` method makes a `Result` of what it returns.
macro_rules! call {
    ($table:expr, $field:ident($($argument:expr),*)) => {
        $table.status($table.$field.name, ($table.$field.call)($($argument),*))
    };
}

pub(super) use {call, functions};

pub fn c_string(text: &str) -> CString {
    CString::new(text).expect("sources and names hold no NUL")
}

/// The text that a driver left in a buffer.
pub fn text(bytes: &[u8]) -> String {
    let end = CStr::from_bytes_until_nul(bytes).map_or(bytes.len(), CStr::count_bytes);
    String::from_utf8_lossy(&bytes[..end]).trim().into()
}
