//! A function's results, written into DuckDB's vector.

use super::Type;
use super::api::{self, Handle, ListEntry, SUCCESS};
use zeroize::Zeroizing;

/// One cell.
#[derive(Clone)]
pub enum Value {
    Boolean(bool),
    /// `None` is NULL.
    BigInt(Option<i64>),
    /// A BLOB, which may be secret, or a VARCHAR.
    Bytes(Zeroizing<Vec<u8>>),
    /// The items of a list, or the fields of a struct.
    Many(Vec<Value>),
}

impl Value {
    pub fn bytes(bytes: &[u8]) -> Self {
        Self::Bytes(bytes.to_vec().into())
    }

    fn parts(&self) -> &[Value] {
        if let Self::Many(parts) = self { parts } else { unreachable!("it is a list or a struct") }
    }
}

/// # Safety
///
/// The vector must be flat and empty, have this type, and have room for the values.
pub unsafe fn write(vector: Handle, kind: &Type, values: &[&Value]) -> Result<(), String> {
    // SAFETY: each write has the layout of the vector's type, and a list's child gets its room before it is read.
    unsafe {
        if let Type::Struct(fields) = kind {
            return fields.iter().enumerate().try_for_each(|(i, (_, kind))| {
                let cells = Vec::from_iter(values.iter().map(|value| &value.parts()[i]));
                write(api::struct_vector_get_child(vector, i as u64), kind, &cells)
            });
        }
        let (data, mut items) = (api::vector_get_data(vector), Vec::new());
        for (row, value) in values.iter().enumerate() {
            match (kind, value) {
                (Type::Boolean, Value::Boolean(truth)) => data.cast::<bool>().add(row).write(*truth),
                (Type::BigInt, Value::BigInt(Some(number))) => data.cast::<i64>().add(row).write(*number),
                (Type::BigInt, Value::BigInt(None)) => {
                    api::vector_ensure_validity_writable(vector);
                    api::validity_set_row_invalid(api::vector_get_validity(vector), row as u64);
                }
                (Type::Varchar | Type::Blob, Value::Bytes(bytes)) => {
                    api::vector_assign_string_element_len(
                        vector,
                        row as u64,
                        bytes.as_ptr(),
                        bytes.len() as u64,
                    );
                }
                (Type::List(_), Value::Many(list)) => {
                    let entry = ListEntry { offset: items.len() as u64, length: list.len() as u64 };
                    data.cast::<ListEntry>().add(row).write(entry);
                    items.extend(list);
                }
                _ => unreachable!("a function gives values of its type"),
            }
        }
        if let Type::List(kind) = kind {
            let size = items.len() as u64;
            if api::list_vector_reserve(vector, size) != SUCCESS
                || api::list_vector_set_size(vector, size) != SUCCESS
            {
                return Err("DuckDB has no room for the result".into());
            }
            write(api::list_vector_get_child(vector), kind, &items)?;
        }
        Ok(())
    }
}
