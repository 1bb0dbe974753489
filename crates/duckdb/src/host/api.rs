//! The part of DuckDB's C API that the extension calls.
//!
//! An extension links to nothing. DuckDB hands it a table of functions, whose order is fixed for ever from API
//! version 1.2.0 on (`duckdb_ext_api_v1` in `duckdb_extension.h`). Each function here has its place in that table,
//! and its C name less `duckdb_`.
//!
//! `libduckdb-sys` 1.20000 would bring 37 crates, and read all 548 entries of its own version from the shorter table of an
//! older DuckDB.

use std::ffi::{CStr, c_char, c_void};
use std::sync::OnceLock;
use std::{mem, ptr::NonNull, slice};

/// The version that the extension's footer names, and how much of its table is used.
const FIRST: (&CStr, usize) = (c"v1.2.0", 226);

/// The version that fixed the places of the functions on a connection's files.
const WITH_FILES: (&CStr, usize) = (c"v1.5.6", 525);

/// Any of DuckDB's opaque handles.
pub type Handle = *mut c_void;

/// `duckdb_state`.
pub type State = u32;
pub const SUCCESS: State = 0;

/// `duckdb_extension_access`.
#[repr(C)]
pub struct Access {
    pub set_error: unsafe extern "C" fn(info: Handle, message: *const c_char),
    pub get_database: unsafe extern "C" fn(info: Handle) -> *const Handle,
    pub get_api: unsafe extern "C" fn(info: Handle, version: *const c_char) -> *const usize,
}

/// `duckdb_list_entry`: a span of a list vector's child.
#[repr(C)]
pub struct ListEntry {
    pub offset: u64,
    pub length: u64,
}

/// `duckdb_string_t`. Up to 12 bytes follow the length; more lie behind the pointer.
#[repr(C)]
pub struct Bytes {
    length: u32,
    inline: [u8; 12],
}

impl Bytes {
    /// # Safety
    ///
    /// It must be a value, not a NULL, of a vector that DuckDB has filled.
    pub unsafe fn get(&self) -> &[u8] {
        let length = self.length as usize;
        self.inline.get(..length).unwrap_or_else(|| {
            // SAFETY: a long value keeps a pointer to its bytes after their first four, for the vector's life.
            unsafe {
                slice::from_raw_parts(self.inline[4..].as_ptr().cast::<*const u8>().read_unaligned(), length)
            }
        })
    }
}

/// The start of the table, as far as the last function that is used. Its entries are the addresses of functions.
static TABLE: OnceLock<Vec<usize>> = OnceLock::new();

/// Copies the table, which DuckDB frees after the load, in the newest version that DuckDB has.
///
/// # Safety
///
/// `get_api` must be DuckDB's.
pub unsafe fn fetch(get_api: impl Fn(&CStr) -> *const usize) -> Option<Vec<usize>> {
    // SAFETY: each version's table has at least so many entries.
    let copy = |(version, len)| unsafe {
        Some(slice::from_raw_parts(NonNull::new(get_api(version).cast_mut())?.as_ptr(), len).to_vec())
    };
    let table = copy(FIRST)?;
    // SAFETY: this is `duckdb_library_version`, which gives static text.
    let release = unsafe {
        CStr::from_ptr(mem::transmute::<usize, unsafe extern "C" fn() -> *const c_char>(table[7])())
    };
    // Asking for a version that DuckDB lacks would fail the load.
    if numbers(release) >= numbers(WITH_FILES.0) { copy(WITH_FILES) } else { Some(table) }
}

/// Of a version such as `v1.4.5`.
fn numbers(version: &CStr) -> Vec<u32> {
    version.to_string_lossy().split(['v', '.', '-']).filter_map(|word| word.parse().ok()).collect()
}

pub fn adopt(table: Vec<usize>) -> Result<(), String> {
    if *TABLE.get_or_init(|| table.clone()) != table {
        return Err("another build of DuckDB in this process has loaded this file; load a copy of it".into());
    }
    Ok(())
}

/// Whether the functions of [`WITH_FILES`] may be called.
pub fn shows_files() -> bool {
    TABLE.get().is_some_and(|table| table.len() == WITH_FILES.1)
}

macro_rules! functions {
    ($($place:literal $name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {$(
        /// # Safety
        ///
        /// The arguments are as DuckDB's C API requires for the function of this name.
        pub unsafe fn $name($($argument: $kind),*) $(-> $result)? {
            type Function = unsafe extern "C" fn($($kind),*) $(-> $result)?;
            let function = TABLE.get().expect("the extension is loaded")[$place];
            // SAFETY: this place has a function of this type, and the caller keeps to DuckDB's rules for it.
            unsafe { mem::transmute::<usize, Function>(function)($($argument),*) }
        }
    )*};
}

functions! {
    3 connect(database: Handle, connection: *mut Handle) -> State;
    6 disconnect(connection: *mut Handle);
    156 create_logical_type(id: u32) -> Handle;
    159 create_list_type(child: Handle) -> Handle;
    163 create_struct_type(types: *mut Handle, names: *mut *const c_char, count: u64) -> Handle;
    184 destroy_logical_type(kind: *mut Handle);
    189 data_chunk_get_column_count(chunk: Handle) -> u64;
    190 data_chunk_get_vector(chunk: Handle, column: u64) -> Handle;
    191 data_chunk_get_size(chunk: Handle) -> u64;
    194 vector_get_data(vector: Handle) -> *mut c_void;
    195 vector_get_validity(vector: Handle) -> *mut u64;
    196 vector_ensure_validity_writable(vector: Handle);
    198 vector_assign_string_element_len(vector: Handle, row: u64, bytes: *const u8, length: u64);
    199 list_vector_get_child(vector: Handle) -> Handle;
    200 list_vector_get_size(vector: Handle) -> u64;
    201 list_vector_set_size(vector: Handle, size: u64) -> State;
    202 list_vector_reserve(vector: Handle, capacity: u64) -> State;
    203 struct_vector_get_child(vector: Handle, field: u64) -> Handle;
    207 validity_set_row_invalid(validity: *mut u64, row: u64);
    209 create_scalar_function() -> Handle;
    210 destroy_scalar_function(function: *mut Handle);
    211 scalar_function_set_name(function: Handle, name: *const c_char);
    213 scalar_function_set_special_handling(function: Handle);
    214 scalar_function_set_volatile(function: Handle);
    215 scalar_function_add_parameter(function: Handle, kind: Handle);
    216 scalar_function_set_return_type(function: Handle, kind: Handle);
    217 scalar_function_set_extra_info(function: Handle, info: *const c_void, destroy: *const c_void);
    218 scalar_function_set_function(function: Handle, call: unsafe extern "C" fn(Handle, Handle, Handle));
    220 scalar_function_get_extra_info(info: Handle) -> *const c_void;
    221 scalar_function_set_error(info: Handle, message: *const c_char);
    222 create_scalar_function_set(name: *const c_char) -> Handle;
    223 destroy_scalar_function_set(set: *mut Handle);
    224 add_scalar_function_to_set(set: Handle, function: Handle) -> State;
    225 register_scalar_function_set(connection: Handle, set: Handle) -> State;
    469 destroy_error_data(error: *mut Handle);
    470 error_data_error_type(error: Handle) -> u32;
    471 error_data_message(error: Handle) -> *const c_char;
    477 client_context_get_file_system(context: Handle) -> Handle;
    478 destroy_file_system(files: *mut Handle);
    479 file_system_open(files: Handle, path: *const c_char, options: Handle, file: *mut Handle) -> State;
    480 file_system_error_data(files: Handle) -> Handle;
    481 create_file_open_options() -> Handle;
    482 file_open_options_set_flag(options: Handle, flag: u32, value: bool) -> State;
    483 destroy_file_open_options(options: *mut Handle);
    484 destroy_file_handle(file: *mut Handle);
    501 destroy_client_context(context: *mut Handle);
    520 scalar_function_get_state(info: Handle) -> Handle;
    521 scalar_function_set_init(function: Handle, init: unsafe extern "C" fn(Handle));
    523 scalar_function_init_set_state(info: Handle, state: Handle, destroy: unsafe extern "C" fn(Handle));
    524 scalar_function_init_get_client_context(info: Handle, context: *mut Handle);
}
