//! Text as CSV records, each with the line on which it starts, in bounded memory.

use csv_core::{ReadRecordResult, ReaderBuilder};
use std::io::{self, Read};

/// Bytes read at once. The header must lie within the first of these.
const BLOCK: u64 = 64 << 10;

/// The most bytes, and the most cells, in a record. A block full of Taproot outputs takes 1.5 MB.
const LIMIT: usize = 4 << 20;

pub struct Records<R> {
    input: R,
    /// Reads a unit, if the text is UTF-16.
    unit: Option<fn([u8; 2]) -> u16>,
    /// Text in UTF-8 or a superset of ASCII, and how much of it is used.
    buffer: Vec<u8>,
    used: usize,
    pub bytes_read: u64,
    line: u64,
    last_byte: u8,
    parser: csv_core::Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
    count: usize,
}

impl<R: Read> Records<R> {
    pub fn new(input: R) -> io::Result<Self> {
        let mut records = Records {
            input,
            unit: None,
            buffer: Vec::new(),
            used: 0,
            bytes_read: 0,
            line: 1,
            last_byte: b'\n',
            parser: csv_core::Reader::new(),
            text: vec![0; 1024],
            ends: vec![0; 16],
            count: 0,
        };
        records.fill()?;
        records.unit = match records.buffer[..] {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Some(u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Some(u16::from_be_bytes),
            _ => None,
        };
        records.narrow();
        records.used = if records.buffer.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        Ok(records)
    }

    /// The start of the text, before any record is read.
    pub fn head(&self) -> &[u8] {
        &self.buffer[self.used..]
    }

    pub fn set_delimiter(&mut self, delimiter: u8) {
        self.parser = ReaderBuilder::new().delimiter(delimiter).build();
    }

    /// Reads on if the buffer is used up. It is empty afterwards only at the end.
    fn fill(&mut self) -> io::Result<()> {
        if self.used == self.buffer.len() {
            self.buffer.clear();
            self.used = 0;
            self.bytes_read += self.input.by_ref().take(BLOCK).read_to_end(&mut self.buffer)? as u64;
            self.narrow();
        }
        Ok(())
    }

    fn narrow(&mut self) {
        if let Some(unit) = self.unit {
            let (units, half) = self.buffer.as_chunks();
            let units = units.iter().copied().map(unit).chain(half.iter().map(|_| 0xfffd));
            self.buffer = String::from_utf16_lossy(&Vec::from_iter(units)).into_bytes();
        }
    }

    /// Uses bytes up, and counts LF, CR and CRLF as one line end each.
    fn consume(&mut self, count: usize) {
        for &byte in &self.buffer[self.used..][..count] {
            self.line += u64::from(byte == b'\r' || byte == b'\n' && self.last_byte != b'\r');
            self.last_byte = byte;
        }
        self.used += count;
    }

    /// Reads the next record, and gives its line. An error comes with its line too.
    pub fn advance(&mut self) -> Result<Option<u64>, (u64, io::Error)> {
        loop {
            self.fill().map_err(|error| (self.line, error))?;
            match self.buffer.get(self.used) {
                Some(b'\r' | b'\n') => self.consume(1),
                Some(_) => break,
                None => return Ok(None),
            }
        }
        let (line, mut length) = (self.line, 0);
        self.count = 0;
        loop {
            self.fill().map_err(|error| (line, error))?;
            // The last line may lack its end, as some spreadsheets leave it out. One is supplied, which shows
            // whether a quote is open.
            let is_end = self.buffer.is_empty();
            let input = if is_end { b"\n" } else { &self.buffer[self.used..] };
            let (outcome, used, written, cells) =
                self.parser.read_record(input, &mut self.text[length..], &mut self.ends[self.count..]);
            self.consume(if is_end { 0 } else { used });
            (length, self.count) = (length + written, self.count + cells);
            match outcome {
                ReadRecordResult::Record => return Ok(Some(line)),
                ReadRecordResult::End => return Ok(None),
                _ if length + self.count >= LIMIT => {
                    return Err((
                        line,
                        io::Error::other("the row is longer than 4 MiB, or a quote is not closed"),
                    ));
                }
                ReadRecordResult::InputEmpty if is_end => {
                    return Err((line, io::Error::other("a quote is not closed, or the file is cut short")));
                }
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => self.text.resize(2 * length, 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.count, 0),
            }
        }
    }

    /// The cells of the record that was read last.
    pub fn cells(&self) -> impl Iterator<Item = &[u8]> {
        let ends = &self.ends[..self.count];
        [0].iter().chain(ends).zip(ends).map(|(&start, &end)| &self.text[start..end])
    }

    /// Whether the record that was read last stops, with the text, at the space that comes before an output.
    pub fn stops_at_a_space(&self) -> bool {
        self.last_byte == b' '
    }

    pub fn ends_abruptly(&self) -> bool {
        !matches!(self.last_byte, b'\r' | b'\n')
    }
}
