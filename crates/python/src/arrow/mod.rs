//! Reads the rows of an index from any producer of Arrow data, through the C stream interface and its PyCapsule protocol.

mod stream;

use crate::convert::error;
use arrow_array::{Array, ArrayRef, cast::AsArray, downcast_dictionary_array, downcast_integer_array};
use arrow_schema::DataType;
use fastk1_index::Layout;
use fastk1_index::backend::{Cell, Entry, find_columns, read_row};
use pyo3::prelude::*;
use std::ops::Range;
use stream::{Batch, Stream};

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
    batch: Option<(Batch, usize)>,
    stream: Stream,
    /// Each column that is read: its place in a batch, and its type.
    columns: Vec<(usize, DataType)>,
    layout: Layout,
}

impl Reader {
    pub fn new(data: &Bound<'_, PyAny>) -> PyResult<Self> {
        let bad = |cause: String| error(format!("{NAME}: {cause}"));
        let mut stream = Stream::take(data)?;
        let schema = data.py().detach(|| stream.schema())?;
        if schema.format() != "+s" {
            return Err(bad("it is one column, not a table".into()));
        }
        let names = Vec::from_iter(schema.children().map(|field| field.name().unwrap_or_default()));
        let column = |place: usize| {
            let kind = DataType::try_from(schema.child(place)).ok().filter(|kind| contents(kind).is_some());
            let cause = || bad(format!("column {} holds neither binary values nor integers", names[place]));
            Ok((place, kind.ok_or_else(cause)?))
        };
        let columns =
            find_columns(&names).map_err(bad)?.into_iter().map(column).collect::<PyResult<Vec<_>>>()?;
        let Some((outputs, true)) = contents(&columns[3].1) else {
            return Err(bad(
                "column outputs is not a list: a table with one row for each output hides payments".into(),
            ));
        };
        let layout = if *outputs == DataType::Int64 { Layout::Frigate } else { Layout::Full };
        Ok(Reader { batch: None, stream, columns, layout })
    }

    /// The next few rows, each or what is wrong with it. It needs no GIL.
    pub fn next_chunk(&mut self) -> PyResult<Option<Vec<Result<Entry, String>>>> {
        if self.batch.as_ref().is_none_or(|(batch, next)| *next == batch.len()) {
            #[allow(unsafe_code)]
            // SAFETY: the columns are from this stream's schema, which is a struct.
            let batch = unsafe { self.stream.next(&self.columns) }?;
            self.batch = batch.map(|batch| (batch, 0));
        }
        let Some((batch, next)) = &mut self.batch else { return Ok(None) };
        let (batch, rows) = (&*batch, *next..batch.len().min(*next + CHUNK));
        *next = rows.end;

        let mut cells = vec![Vec::new(); self.columns.len()];
        let read = |row| {
            cells.iter_mut().for_each(Vec::clear);
            for (cell, (column, index)) in cells.iter_mut().zip(batch.row(row).into_iter().flatten()) {
                if read(column, index, cell).is_none() {
                    cell.clear();
                }
            }
            read_row(self.layout, &cells, |cell| Some(&cell[..]).filter(|values| !values.is_empty()))
        };
        Ok(Some(rows.map(read).collect()))
    }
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
