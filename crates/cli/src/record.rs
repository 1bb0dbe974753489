//! Prints named values, as JSON lines or for people, through a buffer that is wiped.

use crate::{failure::Failure, stdio};
use zeroize::Zeroizing;

/// Far more than the longest record.
const CAPACITY: usize = 1 << 16;

pub struct Records {
    json: bool,
    is_first: bool,
    buffer: Zeroizing<String>,
}

impl Records {
    pub fn new(json: bool) -> Self {
        Records { json, is_first: true, buffer: Zeroizing::new(String::with_capacity(CAPACITY)) }
    }

    /// Adds a record. No value has a character that JSON escapes. A `None` is `null`, or for people left out.
    pub fn push(&mut self, fields: &[(&str, Option<&str>)]) -> Result<(), Failure> {
        let width = fields.iter().map(|(name, _)| name.len()).max().unwrap_or(0) + 2;
        if !self.json && !self.is_first {
            self.buffer.push('\n');
        }
        for (i, &(name, value)) in fields.iter().enumerate() {
            let start = if i == 0 { "{\"" } else { ",\"" };
            match (self.json, value) {
                (true, Some(value)) => self.buffer.extend([start, name, "\":\"", value, "\""]),
                (true, None) => self.buffer.extend([start, name, "\":null"]),
                (false, Some(value)) => self.buffer.extend([&format!("{name:width$}"), value, "\n"]),
                (false, None) => {}
            }
        }
        self.buffer.push_str(if self.json { "}\n" } else { "" });
        self.is_first = false;
        if self.buffer.len() > CAPACITY / 2 { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Failure> {
        stdio::write(self.buffer.as_bytes()).map(|()| self.buffer.clear())
    }

    /// Prints what is left, and gives the command's empty result.
    pub fn finish(mut self) -> Result<String, Failure> {
        self.flush().map(|()| String::new())
    }
}
