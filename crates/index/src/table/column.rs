//! One column of a Parquet row group, as any writer may have typed and nested it.

use super::pages;
use super::row::Cell;
use core::ops::Range;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{ByteArray, DataType};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::RowGroupMetaData;
use std::fs::File;
use std::sync::Arc;

pub enum Value {
    Bytes(ByteArray),
    Integer(i64),
}

impl Cell for Value {
    fn bytes(&self) -> Option<&[u8]> {
        if let Self::Bytes(bytes) = self { Some(bytes.data()) } else { None }
    }

    fn integer<T: TryFrom<i64>>(&self) -> Option<T> {
        if let Self::Integer(integer) = self { T::try_from(*integer).ok() } else { None }
    }
}

pub struct Column {
    reader: ColumnReader,
    /// The definition level of a value that is there.
    defined: i16,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    values: Vec<Value>,
    /// Each row's values, or `None` for a null, an empty list, or a list with a null.
    cells: Vec<Option<Range<usize>>>,
}

impl Column {
    pub fn new(file: &Arc<File>, group: &RowGroupMetaData, index: usize) -> Result<Self> {
        let chunk = group.column(index);
        Ok(Column {
            reader: get_column_reader(
                chunk.column_descr_ptr(),
                pages::open(file, chunk, group.num_rows() as usize)?,
            ),
            defined: chunk.column_descr().max_def_level(),
            definitions: Vec::new(),
            repetitions: Vec::new(),
            values: Vec::new(),
            cells: Vec::new(),
        })
    }

    /// Reads exactly the next `rows` rows.
    pub fn advance(&mut self, rows: usize) -> Result<()> {
        fn read<T: DataType>(
            reader: &mut ColumnReaderImpl<T>,
            (rows, definitions, repetitions, out): (usize, &mut Vec<i16>, &mut Vec<i16>, &mut Vec<Value>),
            wrap: impl Fn(T::T) -> Value,
        ) -> Result<usize> {
            let mut values = Vec::with_capacity(rows);
            let (_, _, levels) =
                reader.read_records(rows, Some(definitions), Some(repetitions), &mut values)?;
            out.extend(values.into_iter().map(wrap));
            Ok(levels)
        }
        self.definitions.clear();
        self.repetitions.clear();
        self.values.clear();
        self.cells.clear();
        let request = (rows, &mut self.definitions, &mut self.repetitions, &mut self.values);
        let levels = match &mut self.reader {
            ColumnReader::Int32ColumnReader(reader) => read(reader, request, |it| Value::Integer(it.into())),
            ColumnReader::Int64ColumnReader(reader) => read(reader, request, Value::Integer),
            ColumnReader::ByteArrayColumnReader(reader) => read(reader, request, Value::Bytes),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                read(reader, request, |it| Value::Bytes(it.into()))
            }
            _ => Err(ParquetError::General("a column holds neither integers nor bytes".into())),
        }?;

        // A column that is required, or is no list, has no levels of that kind.
        let mut end = 0;
        for level in 0..levels {
            if self.repetitions.get(level).is_none_or(|&repetition| repetition == 0) {
                self.cells.push(Some(end..end));
            }
            let is_there = self.definitions.get(level).is_none_or(|&definition| definition == self.defined);
            end += usize::from(is_there);
            if let Some(cell) = self.cells.last_mut() {
                *cell = cell.take().filter(|_| is_there).map(|range| range.start..end);
            }
        }
        if self.cells.len() != rows || end != self.values.len() {
            return Err(ParquetError::General("a column has fewer rows than its row group".into()));
        }
        Ok(())
    }

    /// The values of one of the rows that were read last.
    pub fn cell(&self, row: usize) -> Option<&[Value]> {
        self.cells[row].clone().map(|range| &self.values[range])
    }
}
