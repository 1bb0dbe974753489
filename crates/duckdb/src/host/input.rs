//! A function's arguments, read where DuckDB keeps them.

use super::Type;
use super::api::{self, Bytes, Handle, ListEntry};
use std::ops::Range;
use std::{ptr, slice};
use subtle::ConstantTimeEq;

/// One argument, for all the rows of a chunk. A cell that is NULL reads as `None`.
pub struct Column<'a> {
    /// A bit for each cell, or none if no cell is NULL.
    validity: &'a [u64],
    cells: Cells<'a>,
}

enum Cells<'a> {
    Integers(&'a [i64]),
    Bytes(&'a [Bytes]),
    Lists(&'a [ListEntry], Box<Column<'a>>),
}

impl<'a> Column<'a> {
    /// # Safety
    ///
    /// The vector must be flat, have this type and this many rows, and stay as it is for `'a`.
    pub(super) unsafe fn new(vector: Handle, kind: &Type, rows: usize) -> Self {
        // SAFETY: the caller must ensure this.
        // Unless `count` is 0, `start` points to that many items, which do not change for `'a`.
        unsafe fn view<'a, T>(start: *mut T, count: usize) -> &'a [T] {
            // SAFETY: the caller's promise. An empty vector may have no memory.
            if start.is_null() || count == 0 { &[] } else { unsafe { slice::from_raw_parts(start, count) } }
        }
        // SAFETY: these are the layouts of flat vectors, and a list's child is one too.
        unsafe {
            let data = api::vector_get_data(vector);
            let cells = match kind {
                Type::BigInt => Cells::Integers(view(data.cast(), rows)),
                Type::Varchar | Type::Blob => Cells::Bytes(view(data.cast(), rows)),
                Type::List(item) => {
                    let (child, size) =
                        (api::list_vector_get_child(vector), api::list_vector_get_size(vector));
                    Cells::Lists(view(data.cast(), rows), Box::new(Self::new(child, item, size as usize)))
                }
                Type::Boolean | Type::Struct(_) => unreachable!("no parameter has this type"),
            };
            Column { validity: view(api::vector_get_validity(vector), rows.div_ceil(64)), cells }
        }
    }

    fn is_there(&self, row: usize) -> bool {
        self.validity.is_empty() || self.validity[row / 64] >> (row % 64) & 1 == 1
    }

    pub fn integer(&self, row: usize) -> Option<i64> {
        let Cells::Integers(cells) = self.cells else { unreachable!("it is a BIGINT") };
        self.is_there(row).then(|| cells[row])
    }

    pub fn bytes(&self, row: usize) -> Option<&'a [u8]> {
        let Cells::Bytes(cells) = self.cells else { unreachable!("it is a BLOB or a VARCHAR") };
        // SAFETY: the cell is not NULL.
        self.is_there(row).then(|| unsafe { cells[row].get() })
    }

    /// The items of all the lists, and which of them are this row's.
    pub fn list(&self, row: usize) -> Option<(&Self, Range<usize>)> {
        let Cells::Lists(cells, items) = &self.cells else { unreachable!("it is a list") };
        let span = |entry: &ListEntry| entry.offset as usize..(entry.offset + entry.length) as usize;
        self.is_there(row).then(|| (&**items, span(&cells[row])))
    }

    /// Whether two cells are the same, NULLs included. They may be secret. The cells of a constant share their memory.
    pub fn is_same(&self, a: usize, b: usize) -> bool {
        let same = match self.cells {
            Cells::Integers(_) => self.integer(a).zip(self.integer(b)).map(|(a, b)| a == b),
            Cells::Bytes(_) => {
                self.bytes(a).zip(self.bytes(b)).map(|(a, b)| ptr::eq(a, b) || a.ct_eq(b).into())
            }
            Cells::Lists(..) => self.list(a).zip(self.list(b)).map(|((items, a), (_, b))| {
                a == b || a.len() == b.len() && a.zip(b).all(|(a, b)| items.is_same(a, b))
            }),
        };
        same.unwrap_or_else(|| self.is_there(a) == self.is_there(b))
    }
}
