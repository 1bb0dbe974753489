//! Reads the rows of an index from any producer of Arrow data, through the C stream interface and its PyCapsule protocol.

use crate::convert::error;
use arrow_array::ffi_stream::{ArrayStreamReader, FFI_ArrowArrayStream};
use arrow_array::{
    Array, ArrayReader, ArrayRef, cast::AsArray, downcast_dictionary_array, downcast_integer_array,
};
use arrow_schema::{ArrowError, DataType};
use fastk1_index::Layout;
use fastk1_index::backend::{Cell, Entry, find_columns, read_row};
use pyo3::exceptions::{PyOSError, PyTypeError, PyValueError};
use pyo3::{prelude::*, types::PyCapsule};
use std::ops::Range;

/// What errors call the input.
pub const NAME: &str = "the Arrow data";

/// Rows that are handed to a scan at once.
pub const CHUNK: usize = 1024;

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Bytes(&'a [u8]),
    Integer(i128),
}

impl Cell for Value<'_> {
    fn bytes(&self) -> Option<&[u8]> {
        if let Self::Bytes(bytes) = self { Some(bytes) } else { None }
    }

    fn integer<T: TryFrom<i64>>(&self) -> Option<T> {
        if let Self::Integer(integer) = self { i64::try_from(*integer).ok()?.try_into().ok() } else { None }
    }
}

pub struct Reader {
    /// The batch in hand, and its next row.
    batch: Option<(ArrayRef, usize)>,
    stream: ArrayStreamReader,
    /// The place in a batch of each column that is read.
    places: Vec<usize>,
    layout: Layout,
}

impl Reader {
    pub fn new(data: &Bound<'_, PyAny>) -> PyResult<Self> {
        let bad = |cause: String| error(format!("{NAME}: {cause}"));
        let stream = take_stream(data)?;
        let stream = data.py().detach(|| ArrayStreamReader::try_new(stream)).map_err(failed)?;
        let DataType::Struct(fields) = stream.field().data_type() else {
            return Err(bad("it is one column, not a table".into()));
        };
        let places =
            find_columns(&Vec::from_iter(fields.iter().map(|field| field.name().as_str()))).map_err(bad)?;
        let contents = |&place: &usize| {
            let cause =
                || format!("column {} holds neither binary values nor integers", fields[place].name());
            contents(fields[place].data_type()).ok_or_else(|| bad(cause()))
        };
        let (outputs, is_list) = places.iter().map(contents).collect::<PyResult<Vec<_>>>()?[3];
        if !is_list {
            return Err(bad(
                "column outputs is not a list: a table with one row for each output hides payments".into(),
            ));
        }
        let layout = if *outputs == DataType::Int64 { Layout::Frigate } else { Layout::Full };
        Ok(Reader { batch: None, stream, places, layout })
    }

    /// The next few rows, each or what is wrong with it. It needs no GIL.
    pub fn next_chunk(&mut self) -> PyResult<Option<Vec<Result<Entry, String>>>> {
        if self.batch.as_ref().is_none_or(|(batch, next)| *next == batch.len()) {
            self.batch = self.stream.next().transpose().map_err(failed)?.map(|batch| (batch, 0));
        }
        let Some((batch, next)) = &mut self.batch else { return Ok(None) };
        let (batch, rows) = (batch.as_struct(), *next..batch.len().min(*next + CHUNK));
        *next = rows.end;

        let mut cells = vec![Vec::new(); self.places.len()];
        let read = |row| {
            for (cell, &place) in cells.iter_mut().zip(&self.places) {
                cell.clear();
                if batch.is_null(row) || read(batch.column(place), row, cell).is_none() {
                    cell.clear();
                }
            }
            read_row(self.layout, &cells, |cell| Some(&cell[..]).filter(|values| !values.is_empty()))
        };
        Ok(Some(rows.map(read).collect()))
    }
}

/// Asks an object for its stream, and moves that out of its capsule.
fn take_stream(data: &Bound<'_, PyAny>) -> PyResult<FFI_ArrowArrayStream> {
    let Some(export) = data.getattr_opt("__arrow_c_stream__")? else {
        let kind = data.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "a {kind} is not Arrow data: it has no __arrow_c_stream__"
        )));
    };
    let capsule = export.call0()?.cast_into::<PyCapsule>()?;
    let place = capsule.pointer_checked(Some(c"arrow_array_stream"))?.cast();
    #[allow(unsafe_code)]
    // SAFETY: a capsule of that name holds a stream. This marks it as released there, so the capsule leaves it to us.
    let stream = unsafe { FFI_ArrowArrayStream::from_raw(place.as_ptr()) };
    if stream.release().is_some() {
        Ok(stream)
    } else {
        Err(PyValueError::new_err("the Arrow stream has been consumed"))
    }
}

fn failed(cause: ArrowError) -> PyErr {
    PyOSError::new_err(format!("the Arrow stream failed, so a payment may be missed: {cause}"))
}

/// The type of a column's values, if [`read`] takes it, and whether a row has a list of them.
fn contents(kind: &DataType) -> Option<(&DataType, bool)> {
    use DataType::*;
    match kind {
        Null => Some((kind, true)),
        Binary | LargeBinary | BinaryView | FixedSizeBinary(_) => Some((kind, false)),
        Dictionary(_, values) => contents(values),
        List(item) | LargeList(item) | ListView(item) | LargeListView(item) | FixedSizeList(item, _) => {
            Some((contents(item.data_type())?.0, true))
        }
        _ => kind.is_integer().then_some((kind, false)),
    }
}

/// Adds an item's values to `out`. `None` if it or one of them is null.
fn read<'a>(array: &'a dyn Array, index: usize, out: &mut Vec<Value<'a>>) -> Option<()> {
    if index >= array.len() || array.is_null(index) {
        return None;
    }
    let mut list =
        |values: &'a ArrayRef, mut range: Range<usize>| range.try_for_each(|index| read(values, index, out));
    macro_rules! span {
        ($list:expr, $start:expr, $length:expr) => {{
            let start = usize::try_from($start).ok()?;
            return list($list.values(), start..start.checked_add(usize::try_from($length).ok()?)?);
        }};
    }
    macro_rules! offsets {
        ($list:expr) => {
            span!($list, $list.value_offsets()[index], $list.value_length(index))
        };
    }
    macro_rules! views {
        ($list:expr) => {
            span!($list, $list.value_offset(index), $list.value_size(index))
        };
    }
    let value = match array.data_type() {
        DataType::Binary => Value::Bytes(array.as_binary::<i32>().value(index)),
        DataType::LargeBinary => Value::Bytes(array.as_binary::<i64>().value(index)),
        DataType::BinaryView => Value::Bytes(array.as_binary_view().value(index)),
        DataType::FixedSizeBinary(_) => Value::Bytes(array.as_fixed_size_binary().value(index)),
        DataType::List(_) => offsets!(array.as_list::<i32>()),
        DataType::LargeList(_) => offsets!(array.as_list::<i64>()),
        DataType::ListView(_) => views!(array.as_list_view::<i32>()),
        DataType::LargeListView(_) => views!(array.as_list_view::<i64>()),
        DataType::FixedSizeList(_, size) => {
            span!(array.as_fixed_size_list(), index.checked_mul(usize::try_from(*size).ok()?)?, *size)
        }
        DataType::Dictionary(..) => {
            downcast_dictionary_array!(array => span!(array, array.key(index)?, 1), _ => return None)
        }
        _ => downcast_integer_array!(array => Value::Integer(array.value(index).into()), _ => return None),
    };
    out.push(value);
    Some(())
}
