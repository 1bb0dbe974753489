//! Bitcoin's serialisation: little-endian integers, and lists that start with their length.
//!
//! A view is checked once, when it is made, and keeps only where its lists lie. Its iterators read the same bytes
//! again with the same functions, so they cannot fail.
//!
//! No parser from elsewhere fits. `bitcoin` links libsecp256k1 and copies what it reads. `bitcoin_slices` does
//! neither, but it hands inputs and witnesses to a visitor, in separate passes, and a sighash or an index needs
//! each input together with its witness.

use crate::ParseError;

/// The most bytes in a block, and so in a transaction (BIP-141).
pub const MAX_SIZE: usize = 4_000_000;

/// The bytes that are left, and the offset at which they end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reader<'a> {
    pub rest: &'a [u8],
    end: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Reader { rest: bytes, end: bytes.len() }
    }

    /// Reads one value that must fill `bytes`.
    pub fn whole<T>(bytes: &'a [u8], read: fn(&mut Self) -> Result<T, ParseError>) -> Result<T, ParseError> {
        if bytes.len() > MAX_SIZE {
            return Err(ParseError::TooLarge(bytes.len()));
        }
        let mut reader = Self::new(bytes);
        let value = read(&mut reader)?;
        if reader.rest.is_empty() { Ok(value) } else { Err(ParseError::TrailingBytes(reader.offset())) }
    }

    pub fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    /// What was read since the reader was at `start`.
    pub fn since(&self, start: Self) -> &'a [u8] {
        &start.rest[..start.rest.len() - self.rest.len()]
    }

    pub fn array<const N: usize>(&mut self) -> Result<&'a [u8; N], ParseError> {
        let (array, rest) = self.rest.split_first_chunk().ok_or(ParseError::Truncated(self.offset()))?;
        self.rest = rest;
        Ok(array)
    }

    pub fn u32(&mut self) -> Result<u32, ParseError> {
        Ok(u32::from_le_bytes(*self.array()?))
    }

    pub fn u64(&mut self) -> Result<u64, ParseError> {
        Ok(u64::from_le_bytes(*self.array()?))
    }

    /// A CompactSize. Whatever it counts takes at least a byte, so it cannot exceed the bytes that are left.
    pub fn length(&mut self) -> Result<usize, ParseError> {
        let at = self.offset();
        let (length, least) = match *self.array()? {
            [0xfd] => (u16::from_le_bytes(*self.array()?).into(), 0xfd),
            [0xfe] => (self.u32()?.into(), 0x1_0000),
            [0xff] => (self.u64()?, 0x1_0000_0000),
            [byte] => (byte.into(), 0),
        };
        if length < least {
            return Err(ParseError::NonMinimalLength(at));
        }
        usize::try_from(length)
            .ok()
            .filter(|&length| length <= self.rest.len())
            .ok_or(ParseError::Truncated(at))
    }

    /// A length, and that many bytes.
    pub fn bytes(&mut self) -> Result<&'a [u8], ParseError> {
        let (length, bytes) = (self.length()?, self.rest);
        self.rest = &bytes[length..];
        Ok(&bytes[..length])
    }

    /// A count, and that many items.
    pub fn list<T>(
        &mut self,
        read: impl Fn(&mut Self) -> Result<T, ParseError>,
    ) -> Result<List<'a>, ParseError> {
        let (count, start) = (self.length()?, *self);
        (0..count).try_for_each(|_| read(self).map(drop))?;
        Ok(List { count, bytes: self.since(start) })
    }
}

/// Items that have been checked, without their count's bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct List<'a> {
    pub count: usize,
    pub bytes: &'a [u8],
}

impl<'a> List<'a> {
    /// Takes the first item off, with the function that checked it.
    #[inline]
    pub fn pop<T>(&mut self, read: impl Fn(&mut Reader<'a>) -> Result<T, ParseError>) -> Option<T> {
        self.count = self.count.checked_sub(1)?;
        let mut reader = Reader::new(self.bytes);
        let item = read(&mut reader).expect("the list was checked when it was made");
        self.bytes = reader.rest;
        Some(item)
    }
}
